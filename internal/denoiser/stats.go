package denoiser

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

// Stats has the fields of dsp.Stats.
type Stats struct{ InputDB, OutputDB, Speech, ReductionDB float64 }

// Stats describes the sound since the last call.
func (d *Denoiser) Stats() Stats {
	m := d.meter
	d.meter = meter{}
	frames := max(m.frames, 1)
	decibels := func(power float64) float64 { return 10 * math.Log10(max(power/frames, 1e-12)) }
	in, out := decibels(m.before), decibels(m.after)
	return Stats{InputDB: in, OutputDB: out, Speech: m.speech / frames, ReductionDB: max(in-out, 0)}
}

// Speaking reports whether a kept voice is talking. It is false in bypass.
func (d *Denoiser) Speaking() bool { return d.talk.Speaking() }

// Bases sets dst to a picture of the noise and speech bases, as far as the first channel's engine has any.
func (d *Denoiser) Bases(dst *engine.Bases) {
	dst.Noise.Count, dst.Speech.Count = 0, 0
	if d.painter != nil {
		d.painter.Paint(dst)
	}
}

type meter struct{ frames, before, after, speech float64 }

func (m *meter) add(before, after, speech float32) {
	m.frames++
	m.before += float64(before)
	m.after += float64(after)
	m.speech += float64(speech)
}
