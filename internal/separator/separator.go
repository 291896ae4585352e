// Package separator has the steps of probabilistic latent component analysis (PLCA),
// for the engines and for training.
package separator

import "github.com/stillroom-audio/stillroom/internal/vec"

// Multiplicative updates drive values toward denormals, which are slow. These
// floors keep every product of two values well above them.
const (
	LeastWeight = 1e-7
	LeastBasis  = 1e-9
)

// A Separator explains one spectrum as a mix of speech and noise bases (Duan et
// al., Eq. 2). Its methods are the steps of the EM algorithm; none allocates.
// Spectra and bases sum to 1, and are fastest with a multiple of vec.Block bins.
type Separator struct {
	bins, speechBases int
	dict              []float32 // P(f|z), a row for each z, speech first
	weights           []float32 // P(z)
	ratio             []float32 // the spectrum over its reconstruction
	scores, scratch   []float32
}

// New returns a Separator with flat speech bases and no noise bases yet.
func New(bins, speechBases, maxNoiseBases int) *Separator {
	most := speechBases + maxNoiseBases
	s := &Separator{
		bins: bins, speechBases: speechBases,
		dict: make([]float32, speechBases*bins, most*bins), weights: make([]float32, speechBases, most),
		ratio: make([]float32, bins), scores: make([]float32, most), scratch: make([]float32, bins),
	}
	vec.Fill(s.dict, 1/float32(bins))
	s.Relax(1)
	return s
}

// SpeechBases returns the speech dictionary, which the caller may change.
func (s *Separator) SpeechBases() []float32 { return s.dict[:s.speechBases*s.bins] }

// Weights returns the activation weights, speech first, which the caller may change.
func (s *Separator) Weights() []float32 { return s.weights }

// SetNoiseBases copies in the noise dictionary. Added bases start with no weight.
func (s *Separator) SetNoiseBases(rows []float32) {
	s.dict = append(s.SpeechBases(), rows...)
	had := len(s.weights)
	s.weights = s.weights[:len(s.dict)/s.bins]
	clear(s.weights[min(had, len(s.weights)):])
}

// Relax moves the weights toward equal ones, all the way if share is 1. A frame
// that starts from the last one's weights needs this, or a basis that has died
// cannot return.
func (s *Separator) Relax(share float32) {
	vec.Affine(s.weights, s.weights, 1-share, share/float32(len(s.weights)))
}

// Expect is the E-step (Eq. 4) for the spectrum v. It keeps only v's ratio to the
// reconstruction, from which Count and Reweigh form the posterior's sums.
func (s *Separator) Expect(v []float32) {
	vec.VecMat(s.ratio, s.weights, s.dict)
	vec.Div(s.ratio, v, s.ratio)
}

// Reweigh is the M-step for the weights (Eq. 6).
func (s *Separator) Reweigh() {
	scores := s.scores[:len(s.weights)]
	vec.MatVec(scores, s.dict, s.ratio)
	vec.Mul(s.weights, s.weights, scores)
	vec.Affine(s.weights, s.weights, 1, LeastWeight)
}

// Count adds scale times the frame's term of Eq. 5 to counts, which has a row for
// each speech basis. It goes between Expect and Reweigh.
func (s *Separator) Count(counts []float32, scale float32) {
	for z, weight := range s.weights[:s.speechBases] {
		row := counts[z*s.bins:][:s.bins]
		vec.Scale(s.scratch, s.ratio, scale*weight)
		vec.MulAdd(row, s.scratch, s.dict[z*s.bins:], row)
	}
}

// Reestimate is the M-step for speech basis z (Eq. 8): its row of counts,
// normalised, mixed with a share beta of its row of prior.
func (s *Separator) Reestimate(z int, counts, prior []float32, beta float32) {
	basis, row := s.dict[z*s.bins:][:s.bins], counts[z*s.bins:][:s.bins]
	vec.Mix(basis, row, prior[z*s.bins:], (1-beta)/(vec.Sum(row)+LeastWeight*LeastBasis), beta)
	vec.Clamp(basis, basis, LeastBasis, 1)
}

// Split sets speech and noise to their parts of the reconstruction.
func (s *Separator) Split(speech, noise []float32) {
	vec.VecMat(speech, s.weights[:s.speechBases], s.dict)
	vec.VecMat(noise, s.weights[s.speechBases:], s.dict[s.speechBases*s.bins:])
}

// Divergence returns the Kullback-Leibler divergence of the reconstruction from v.
func (s *Separator) Divergence(v []float32) float32 {
	s.Expect(v)
	vec.Log(s.scratch, s.ratio)
	return vec.Dot(v, s.scratch)
}
