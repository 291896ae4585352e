package plca

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const offlineIterations = 60

// Offline is semi-supervised separation over a whole clip (Duan et al., Section 2):
// the noise bases are fixed, and one set of speech bases is fitted to every frame
// at once.
func Offline(samples []float32, sampleRate, channels int, p *engine.Profile) ([]float32, error) {
	channels, err := engine.CheckClip(samples, sampleRate, channels, p)
	if err != nil {
		return nil, err
	}
	l := newLayout(sampleRate, tunedSizes)
	c := newCapture(l)
	c.learn(p, l)

	late := l.Grid().Latency() * channels
	sound := append(append(make([]float32, 0, len(samples)+late), samples...), make([]float32, late)...)
	d := decompose(l.spectrogram(sound, channels), speechBases, c.bases(), offlineIterations)

	stream, gains := stft.NewStream(l.Grid(), channels), make([]float32, l.Grid().PaddedBins())
	speech, noise := make([]float32, l.Size), make([]float32, l.Size)
	for t, rest := 0, sound; len(rest) > 0; t++ {
		n, complete := stream.Exchange(rest, rest)
		if rest = rest[n:]; complete {
			d.seek(t)
			d.Split(speech, noise)
			ratioMask(speech, speech, noise)
			l.Bands.SpreadGains(gains, speech, stream.Analyse().Magnitudes)
			vec.Affine(gains, gains, -1, 1)
			stream.Remove(stream.All(), gains)
			stream.Advance()
		}
	}
	return sound[late:], nil
}

// spectrogram analyses a whole interleaved clip.
func (l layout) spectrogram(samples []float32, channels int) *spectrogram {
	g, spectrum := &spectrogram{bins: l.Size}, make([]float32, l.Size)
	l.Spectra(spectrum, samples, channels, func() { g.add(spectrum, 1) })
	return g
}
