package plca

import "github.com/stillroom-audio/stillroom/internal/vec"

const (
	// speechStart is the speech bases' share of the weights as a frame begins, however many noise bases there are.
	speechStart = 0.35
	// handicap is the share of the speech weights that each iteration takes away, for each unit of τ.
	handicap = 0.006
)

// separate splits e.v into e.speech and e.noise. With adapt it estimates the speech
// bases too (Duan et al., Eq. 3), and otherwise the weights alone (Eq. 2).
func (e *online) separate(adapt bool) {
	s := e.separator
	speech, noise := e.weights()
	vec.Fill(speech, speechStart/speechBases)
	vec.Fill(noise, (1-speechStart)/float32(len(noise)))
	if adapt {
		e.adapt()
	} else {
		for range e.iterations {
			s.Expect(e.v)
			e.reweigh()
		}
	}
	s.Split(e.speech, e.noise)
	if adapt {
		e.buffer.push(e.v, e.level, s.Weights(), e.noise)
	}
}

func (e *online) weights() (speech, noise []float32) {
	all := e.separator.Weights()
	return all[:speechBases], all[speechBases:]
}

// adapt is the EM algorithm of Eq. 4 to 6, with the prior of Eq. 7 and 8.
func (e *online) adapt() {
	s := e.separator
	copy(e.prior, s.SpeechBases())
	if e.tau == 0 {
		e.random.fill(s.SpeechBases())
	}
	scale := bufferWeight(len(e.model.bases)/e.size) / bufferFrames / e.level
	for i := range e.iterations {
		if e.literal {
			e.buffer.count(e.buffered, s.SpeechBases(), scale)
		} else if i == 0 {
			e.buffer.count(e.buffered, e.prior, scale)
		}
		s.Expect(e.v)
		copy(e.counts, e.buffered)
		s.Count(e.counts, 1)
		e.reweigh()
		beta := e.beta(i)
		for z := range speechBases {
			s.Reestimate(z, e.counts, e.prior, beta)
		}
	}
}

// beta is the prior's share in an iteration. It falls from 1, and is 0 after τ
// of the paper's iterations.
func (e *online) beta(iteration int) float32 {
	if e.tau == 0 {
		return 0
	}
	return max(1-float32(iteration*rampLength)/float32(e.iterations*e.tau), 0)
}

// reweigh is Eq. 6, and the default's two restraints on it. PLCA sees only shapes,
// so without the second, the bases of a faint noise would take part of a loud voice.
func (e *online) reweigh() {
	e.separator.Reweigh()
	if e.literal {
		return
	}
	speech, noise := e.weights()
	if e.voice == nil {
		vec.Scale(speech, speech, 1-handicap*float32(e.tau))
	}
	if sum, most := vec.Sum(noise), e.model.ceiling()/e.level; sum > most {
		vec.Scale(noise, noise, most/sum)
	}
}
