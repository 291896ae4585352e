// Package rnr has the engines of He, Han, Deng, Zheng and Zheng (2012). They rebuild
// each frame from a few spectra of clean speech, without those that the noise resembles.
package rnr

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/rnr"
	"github.com/stillroom-audio/stillroom/internal/rnr/atoms"
)

// New is the dsp.Engine, tuned for calls. It needs no profile.
func New(sampleRate int) engine.Engine { return atoms.Wideband.New(sampleRate) }

// Published is the dsp.Engine in the paper's own form. It has no τ, and passes sound
// unchanged without a profile.
func Published(sampleRate int) engine.Engine { return rnr.Paper().Engine(atoms.Narrowband)(sampleRate) }
