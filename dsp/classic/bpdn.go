package classic

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/rnr"
	"github.com/stillroom-audio/stillroom/internal/rnr/atoms"
)

// BPDN returns basis pursuit denoising (He et al., Eq. 2 and 3): RNR as published,
// with no atom masked.
func BPDN(sampleRate int) engine.Engine {
	return rnr.Parameters{Lambda: rnr.Paper().Lambda}.Engine(atoms.Narrowband)(sampleRate)
}
