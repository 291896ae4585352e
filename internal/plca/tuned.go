package plca

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// handicap is the share of the speech weights that each iteration takes away, for each unit of τ.
const handicap = 0.006

// New returns the default PLCA engine. It departs from the paper in these ways:
//   - it also learns the noise from the pauses in speech, so it needs no profile;
//   - the buffer's E-step runs once a frame, and not in every iteration;
//   - the noise bases may explain little more than the loudest noise yet heard;
//   - τ also handicaps the speech weights;
//   - the two parts of the reconstruction become a ratio mask on the input.
func New(sampleRate int) engine.Engine { return newTuned(sampleRate) }

type tuned struct {
	online
	model *noiseModel
	voice []float32 // speech bases that never change, or nil
}

func newTuned(sampleRate int) *tuned {
	e := &tuned{online: newOnline(newLayout(sampleRate, tunedSizes))}
	e.model = newNoiseModel(e.layout, e.capture)
	e.Reset()
	return e
}

func (e *tuned) Gains(dst []float32, frame *stft.Frame) float32 {
	e.Bands.Gather(e.v, frame.Magnitudes)
	suspected, pause := e.model.listen(e.v, frame.Magnitudes)
	if pause {
		e.setNoiseBases(e.model.bases)
	}
	if len(e.noiseBases) == 0 {
		vec.Fill(dst, 1)
		return 0
	}
	e.level = normalise(e.v, e.v)
	if pause {
		e.detector.follow(e.v)
	}
	// Without a capture, a frame that fits badly may just be noise that is not yet learned.
	talking := (suspected || e.model.trusted) && e.detector.hearsSpeech(e.v)
	e.begin(talking && e.voice == nil)
	e.countBuffer(e.prior)
	for i := range e.iterations {
		e.step(i)
		e.restrain()
	}
	e.finish()
	e.model.raiseToMean(e.noise, e.level)
	ratioMask(e.speech, e.speech, e.noise)
	e.Bands.SpreadGains(dst, e.speech, frame.Magnitudes)
	return likelihood(talking && suspected)
}

// restrain handicaps the speech weights, and holds down the noise's. PLCA sees only
// shapes, so otherwise the bases of a faint noise would take part of a loud voice.
func (e *tuned) restrain() {
	speech, noise := e.weights()
	if e.voice == nil {
		vec.Scale(speech, speech, 1-handicap*float32(e.tau))
	}
	if sum, most := vec.Sum(noise), e.model.ceiling()/e.level; sum > most {
		vec.Scale(noise, noise, most/sum)
	}
}

func (e *tuned) SetProfile(prepared []float32) {
	e.setCapture(prepared)
	e.model.restart()
	e.setNoiseBases(e.model.bases)
}

func (e *tuned) Reset() {
	e.SetProfile(nil)
	e.model.listener.Reset()
	e.forgetSpeech()
	copy(e.separator.SpeechBases(), e.voice)
}
