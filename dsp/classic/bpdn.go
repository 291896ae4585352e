package classic

import (
	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
)

// BPDN returns basis pursuit denoising (He et al., Eq. 2 and 3): RNR as published,
// with no atom masked.
func BPDN(sampleRate int) engine.Engine {
	return rnr.Parameters{Lambda: rnr.Paper().Lambda}.New(sampleRate)
}
