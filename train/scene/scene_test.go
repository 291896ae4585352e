package scene

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

func chunk(id string, body ...[]byte) []byte {
	joined := slices.Concat(body...)
	return append(binary.LittleEndian.AppendUint32([]byte(id), uint32(len(joined))), joined...)
}

func whole(s sound.Sound) (samples []int16) {
	for _, v := range s {
		samples = append(samples, int16(10000*v))
	}
	return samples
}

// font returns a SoundFont with one looped note.
func font() []byte {
	wave, _ := binary.Append(nil, binary.LittleEndian, whole(sound.White(1, 600).At(-12)))
	header, _ := binary.Append(make([]byte, 20), binary.LittleEndian, []uint32{0, 600, 100, 500, rate, 0})
	return chunk("RIFF", []byte("sfbk"),
		chunk("LIST", []byte("sdta"), chunk("smpl", wave)),
		chunk("LIST", []byte("pdta"), chunk("shdr", header, []byte{0, 0})))
}

func TestScenesAreSeededAndLeaveOutWhatIsHeldOut(t *testing.T) {
	instruments, err := ParseSoundFont(font())
	if err != nil || len(instruments) != 1 {
		t.Fatal(len(instruments), err)
	}
	speech := []corpus.Clip{{Kind: "voice", Samples: whole(sound.Voice(rate))}}
	noise := []corpus.Clip{{Kind: "pink", Samples: whole(sound.Pink(1, rate, 4))}}
	heldOut := corpus.Clip{Kind: "other", Samples: whole(sound.Pink(2, rate, 4)), HeldOut: true}
	training := func(heldOut bool) bool { return !heldOut }
	plain := NewMaker(Recordings{speech, speech, noise, noise, instruments}, training)
	speech, noise = append(speech, heldOut), append(noise, heldOut)
	withMore := NewMaker(Recordings{speech, speech, noise, noise, instruments}, training)

	for number := range uint64(20) {
		s := plain.Make(1, number)
		if !reflect.DeepEqual(s, withMore.Make(1, number)) {
			t.Errorf("scene %d differs", number)
		}
		voice, all := sound.Sound(s.Clean).Level()-20*math.Log10(Level), sound.Sound(s.Noisy).Level()
		if len(s.Noisy) != Length || !(voice > -10 && voice < 1 && all < -10) {
			t.Errorf("scene %d: %d samples, the voice at %.0f dB, all at %.0f", number, len(s.Noisy), voice, all)
		}
	}
}

func FuzzParseSoundFont(f *testing.F) {
	f.Add(font())
	f.Fuzz(func(t *testing.T, data []byte) {
		instruments, _ := ParseSoundFont(data)
		for _, in := range instruments {
			if note := in.play(1000, 0, 1); len(note) != 1000 {
				t.Errorf("%d samples", len(note))
			}
		}
	})
}
