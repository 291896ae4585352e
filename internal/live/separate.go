package live

import (
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// SpeechBases counts the shipped bases of speech.
	SpeechBases = 20
	noiseBases  = 24
	iterations  = 3
	// relaxation is how far each frame's weights start from the last frame's.
	relaxation = 0.3
	// bufferSeconds is how long speech stays in the running sum that stands for the paper's buffer.
	bufferSeconds = 1.5
)

// A separation splits each frame by online PLCA, while it fits the speech bases to the voice.
type separation struct {
	*separator.Separator
	prior, counts []float32
	beta          float32
	turn          int       // the speech basis to refit next
	speech, noise []float32 // the parts of the reconstruction
	voice         []float32 // speech's share of the spectrum itself, with all its detail
}

func newSeparation(prior []float32) *separation {
	return &separation{
		Separator: separator.New(bands, len(prior)/bands, noiseBases),
		prior:     prior, counts: make([]float32, len(prior)),
		speech: make([]float32, bands), noise: make([]float32, bands), voice: make([]float32, bands),
	}
}

func (s *separation) reset() {
	copy(s.SpeechBases(), s.prior)
	vec.Scale(s.counts, s.prior, 0.1)
	s.turn = 0
	s.Relax(1)
}

// split takes a spectrum that sums to 1, and sets s.speech, s.noise and s.voice.
func (s *separation) split(shape []float32, voiced bool) {
	s.Relax(relaxation)
	for i := range iterations {
		s.Expect(shape)
		if voiced && i == iterations-1 {
			s.Count(s.counts, 1)
		}
		s.Reweigh()
	}
	s.Split(s.speech, s.noise)
	vec.Add(s.voice, s.speech, s.noise)
	vec.Div(s.voice, s.speech, s.voice)
	vec.Mul(s.voice, s.voice, shape)
	if voiced {
		s.refit()
	}
}

// refit brings one basis up to date. Taking them in turn keeps each frame's work small and even.
func (s *separation) refit() {
	count := len(s.prior) / bands
	s.Reestimate(s.turn, s.counts, s.prior, s.beta)
	row, keep := s.counts[s.turn*bands:][:bands], 1-float32(count)*hopSeconds/bufferSeconds
	vec.Mix(row, row, s.prior[s.turn*bands:], keep, 0.1*(1-keep))
	s.turn = (s.turn + 1) % count
}
