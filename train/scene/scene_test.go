package scene

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

func group(s sound.Sound, rate int) *corpus.Group {
	var raw []byte
	for _, v := range s {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(int16(30000*v)))
	}
	clip := corpus.Clip{Rate: rate, Length: len(s), File: bytes.NewReader(raw)}
	return &corpus.Group{Clips: slices.Repeat([]corpus.Clip{clip}, 8), Rate: rate, Seconds: 40, Share: 1}
}

func smallCorpus() corpus.Corpus {
	noise := []*corpus.Group{group(sound.Pink(1, corpus.WideRate, 4), corpus.WideRate)}
	return corpus.Corpus{
		corpus.Speech: {group(sound.Voice(corpus.NarrowRate), corpus.NarrowRate), group(sound.Recording("man", corpus.WideRate), corpus.WideRate)},
		corpus.Noise:  noise, corpus.Music: noise, corpus.Note: noise, corpus.Room: noise,
	}
}

func TestCallsAreSeededAndLeaveOutWhatIsHeldOut(t *testing.T) {
	all := smallCorpus()
	plain, heldOut := NewMaker(all, false), group(sound.Pink(2, corpus.WideRate, 4), corpus.WideRate)
	heldOut.HeldOut = true
	all[corpus.Speech], all[corpus.Noise] = append(all[corpus.Speech], heldOut), append(all[corpus.Noise], heldOut)
	withMore := NewMaker(all, false)

	talks := 0
	for number := range uint64(30) {
		call, same := plain.NewCall(1, number), withMore.NewCall(1, number)
		for range min(call.Left, 2) {
			s := call.Next()
			if !reflect.DeepEqual(s, same.Next()) {
				t.Errorf("call %d differs", number)
			}
			voice := sound.Sound(s.Clean).Level() - 20*math.Log10(float64(slices.Max(s.Level)))
			if len(s.Noisy) != Seconds*call.Rate || !(voice < 6 && sound.Sound(s.Noisy).Level() < 10) {
				t.Errorf("call %d: %d samples, the voice %.0f dB over its level", number, len(s.Noisy), voice)
			}
			if voice > -10 {
				talks++
			}
		}
	}
	if talks < 25 {
		t.Errorf("somebody talks in only %d scenes", talks)
	}
}

func TestANoiseThatGetsThroughComesBack(t *testing.T) {
	heard := slices.Repeat([]float32{1}, Steps)
	recalled := func(passed []float32) (count int) {
		m := NewMaker(smallCorpus(), false)
		for number := range uint64(30) {
			call := m.NewCall(1, number)
			s := call.Next()
			clear(s.Clean) // one long pause
			call.Judge(s, heard, passed)
		}
		for call, i := m.NewCall(2, 0), 0; i < 400; i++ {
			if call.recall(func() {}) == nil {
				count++
			}
		}
		return count
	}
	if removed, through := recalled(make([]float32, Steps)), recalled(heard); removed != 0 || through < 70 || through > 130 {
		t.Errorf("of 400 noises, %d came back though all were removed, and %d when none was", removed, through)
	}
}

func TestPuffsAreLowAndComeOnlyWithWords(t *testing.T) {
	const rate = corpus.NarrowRate
	words := slices.Concat(sound.Recording("man", rate), make([]float32, 2*rate))
	puffs := slices.Clone(words)
	dice{rand.New(rand.NewPCG(1, 1))}.blow(puffs, rate, 2)
	vec.Sub(puffs, puffs, words)
	slopes := make([]float32, len(puffs)-1)
	vec.Sub(slopes, puffs[1:], puffs)
	size, hz := rms(puffs)/rms(words), rms(slopes)/rms(puffs)*rate/(2*math.Pi)
	if after := vec.Peak(puffs[len(puffs)-rate*3/2:]); size < 0.1 || hz > 300 || after != 0 {
		t.Errorf("the puffs have %.2f of the words' level, lie around %.0f Hz, and reach %g after the words", size, hz, after)
	}
}
