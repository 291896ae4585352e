package scene

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/sound"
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

func TestCallsAreSeededAndLeaveOutWhatIsHeldOut(t *testing.T) {
	noise := []*corpus.Group{group(sound.Pink(1, corpus.WideRate, 4), corpus.WideRate)}
	all := corpus.Corpus{
		corpus.Speech: {group(sound.Voice(corpus.NarrowRate), corpus.NarrowRate), group(sound.Recording("man", corpus.WideRate), corpus.WideRate)},
		corpus.Noise:  noise, corpus.Music: noise, corpus.Note: noise, corpus.Room: noise,
	}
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
