package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

const (
	// Seconds is the length of a Scene.
	Seconds = 8
	// Steps counts the values in a Scene's Level.
	Steps = 100 * Seconds
)

// A Scene is one stretch of a Call.
type Scene struct {
	// Clean is the part of Noisy to keep. Reverberation belongs to the voice.
	Noisy, Clean []float32
	// Level is the root mean square of the latest turn of speech, at each moment.
	Level []float32
}

// A Recording is what the user let the engine hear before a Call. It has no samples if there was none.
type Recording struct {
	Samples []float32
	Rate    int
}

// A Call is a user in a room, for as many scenes as are asked of it.
type Call struct {
	// Scenes are at Rate. The device runs at DeviceRate, which holds all that is in them.
	Rate, DeviceRate int
	Focus            bool
	// Capture is of the room, and Voice of the user. A voice implies focus.
	Capture, Voice Recording
	// Left is how many more scenes the call is meant to have.
	Left int

	*Maker
	dice
	bandwidth   float64
	user, other *talker
	// steady layers last for the whole call, and the others come and go.
	steady, changing []layer
	playing          []uint64 // the seeds of the new noises in the latest scene
	gain             float32  // the microphone's
	gate             float32  // a headset mutes what is this far under the talker, or 0
	automaticGain    bool
	started, spoke   bool
}

// NewCall returns the call for a seed and a number.
func (m *Maker) NewCall(seed, number uint64) *Call {
	c := &Call{Maker: m, dice: dice{rand.New(rand.NewPCG(seed, number))}, Rate: corpus.NarrowRate, gain: 0.02}
	if c.chance(0.25) {
		c.Rate = corpus.WideRate
	}
	switch c.DeviceRate, c.bandwidth = c.Rate, float64(c.Rate); {
	case c.chance(0.05):
		c.bandwidth = c.pick(3400, 3900, c.between(4000, float64(c.Rate)/2), c.between(4000, float64(c.Rate)/2))
	case c.Rate == corpus.NarrowRate && c.chance(0.08):
		c.DeviceRate = int(c.pick(8000, 8000, 12000))
		c.bandwidth = 0.47 * float64(c.DeviceRate)
	}
	if c.Left = int(c.pick(1, 1, 1, 2, 2, 3, 5)); c.chance(0.02) {
		c.Left = 24
	}
	c.automaticGain = c.chance(0.15)
	c.cast()
	if c.DeviceRate == c.Rate && c.chance(0.15) {
		c.bandwidth = c.pick(float64(c.Rate), 7800) // the voice and the noise need not be as wide as each other
	}
	c.furnish()
	c.capture()
	return c
}

// cast chooses the setting, and who talks.
func (c *Call) cast() {
	speakers := c.speakers
	if c.Rate == corpus.WideRate && c.chance(0.8) {
		speakers = c.wideSpeakers
	}
	near := c.pick(dry, dry, dry, dry, c.between(-24, -8))
	switch p := c.Float64(); {
	case p < 0.76:
		if c.chance(0.09) {
			near = c.between(-8, 10)
		}
		if c.user = c.newTalker(speakers, 0, near); c.chance(0.11) {
			c.other = c.newTalker(speakers, c.between(-18, 0), c.between(-12, 7))
		}
	case p < 0.86:
		c.Focus, c.user = true, c.newTalker(speakers, 0, near)
		if c.chance(0.15) {
			c.other = c.newTalker(c.speakers, c.between(-28, -16), c.between(-16, -5))
		} else if c.chance(0.8) {
			c.other = c.newTalker(c.speakers, c.between(-20, -6), c.between(-5, 8))
		}
	default:
		c.Focus, c.user = true, c.newTalker(c.knownSpeakers, 0, near)
		if c.Voice = c.sample(c.user); c.chance(0.65) {
			c.other = c.newTalker(c.knownSpeakers, c.pick(c.between(-10, 0), c.between(-16, -3)), c.pick(dry, c.between(-16, -6), c.between(-12, 5)))
			for c.other.speaker == c.user.speaker {
				c.other.cast(c, c.knownSpeakers)
			}
		}
	}
	if near == dry && c.chance(0.2) {
		c.user.puffs = c.logBetween(0.7, 5)
	}
}

func (c *Call) snr() float64 {
	if c.chance(0.06) {
		return c.between(20, 40)
	}
	// Loud noise hides whose voice it is. With no talker to remove there, the network learns to keep what it hears.
	if c.Focus && c.other != nil && (c.Voice.Samples != nil || c.chance(0.7)) {
		return c.between(8, 35)
	}
	return c.pick(c.between(-5, 10), c.between(-2, 15), c.between(0, 18), c.between(3, 20))
}

// furnish chooses the noises that the call starts with.
func (c *Call) furnish() {
	snr, count := c.snr(), int(c.pick(0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2))
	for i := range count {
		c.changing = append(c.changing, c.noise(-snr-float64(i)*c.between(0, 15)))
	}
	if count == 0 && c.chance(0.5) {
		c.gate = amplitude(c.between(-45, -22))
		return
	}
	if c.chance(0.04) || c.user.puffs > 0 && c.chance(0.2) {
		c.changing = append(c.changing, c.thuds(-c.snr()))
	}
	if c.chance(0.85) {
		c.steady = append(c.steady, c.hiss(-max(snr, 10)-c.between(10, 50)))
	}
	if c.chance(0.14) {
		c.steady = append(c.steady, c.rumble(c.between(-20, 8)))
	}
	if c.Rate == corpus.WideRate && c.chance(0.3) {
		c.changing = append(c.changing, c.treble(c.between(-35, -5)))
	}
}

// capture lets the engine hear the room, part of it, another room, or nothing.
func (c *Call) capture() {
	layers := slices.Concat(c.changing, c.steady)
	switch p := c.Float64(); {
	case p < 0.24:
	case p < 0.27 && len(layers) > 1:
		layers = layers[1:]
	case p < 0.33:
		layers = []layer{c.noise(c.between(-50, 15))}
	default:
		return
	}
	x := make([]float32, Seconds*c.Rate)
	for _, l := range layers {
		addAt(x, 0, l(), c.gain)
	}
	rate := c.DeviceRate
	if c.chance(0.2) { // the capture was made on another device
		rate = int(c.pick(8000, corpus.NarrowRate))
	}
	c.Capture = Recording{c.Resampled(x, rate)[:int(c.pick(5, 5, c.between(0.7, 5))*float64(rate))], rate}
}

// Next returns the call's next scene.
func (c *Call) Next() Scene {
	c.playing = nil
	s := c.speech()
	for _, l := range c.steady {
		addAt(s.Noisy, 0, l(), 1)
	}
	c.addChanging(s.Noisy)
	c.record(s)
	c.started, c.Left = true, c.Left-1
	return s
}

// speech returns a scene with the talkers and no noise.
func (c *Call) speech() Scene {
	if c.started && !c.Focus && c.chance(0.3) {
		c.user.cast(c, c.speakers)
	}
	var s Scene
	var first int
	listens := 0.1
	if !c.started && len(c.changing) > 0 {
		listens = 0.18
	}
	s.Clean, s.Level, first = c.talk(c.user, listens)
	s.Noisy = slices.Clone(s.Clean)
	if c.other != nil {
		other, _, _ := c.talk(c.other, 0.1)
		addAt(s.Noisy, 0, other, 1)
		if !c.Focus {
			addAt(s.Clean, 0, other, 1)
		} else if !c.spoke && (c.Voice.Samples == nil || c.other.room == nil) {
			// Until the user speaks, the other is the nearest. One who is right at the microphone
			// may be the owner of a learned voice, in another mood.
			addAt(s.Clean, 0, other[:first], 1)
		}
	}
	c.spoke = c.spoke || first < len(s.Clean)
	return s
}

// addChanging adds the noises that come and go, and may start or stop one.
func (c *Call) addChanging(x []float32) {
	changes := c.chance(0.2) || c.started && c.chance(0.3)
	at, slope := c.IntN(len(x)*7/8), c.samples(c.Rate, 0.005, 4)
	slope = min(slope, len(x)-at)
	if changes && len(c.changing) > 0 && (len(c.changing) > 1 || c.chance(0.6)) {
		last := c.changing[0]()[:at+slope]
		ramp(last[at:], 1, -1/float32(slope))
		addAt(x, 0, last, 1)
		c.changing, changes = c.changing[1:], c.chance(0.7)
	}
	for _, l := range c.changing {
		next := l()
		if !c.started && c.chance(0.3) { // or the first sound in a quiet room would always be a voice
			c.enter(next)
		}
		addAt(x, 0, next, 1)
	}
	if changes {
		l := c.noise(-c.snr())
		if c.Rate == corpus.WideRate && c.chance(0.2) {
			l = c.treble(c.between(-35, -5))
		}
		first := l()
		ramp(first[:slope], 0, 1/float32(slope))
		addAt(x, at, first, 1)
		c.changing = append(c.changing, l)
	}
}

// enter has a noise swell from nothing, or start late.
func (c *Call) enter(x []float32) {
	quiet, rise := 0, c.samples(c.Rate, 0.2, 5)
	if c.chance(0.5) {
		quiet, rise = c.samples(c.Rate, 0.1, 2.5), c.samples(c.Rate, 0.005, 1)
	}
	clear(x[:quiet])
	for range 1 + c.IntN(2) {
		ramp(x[quiet:][:rise], 0, 1/float32(rise))
	}
}

// record does to a scene what the microphone and the browser would.
func (c *Call) record(s Scene) {
	step, target, speed := len(s.Noisy)/Steps, c.gain, float32(0)
	if !c.started && c.chance(0.12) { // the sound fades in
		n := c.samples(c.Rate, 0.02, 0.6)
		ramp(s.Noisy[:n], 0, 1/float32(n))
		ramp(s.Clean[:n], 0, 1/float32(n))
	}
	if c.gate > 0 {
		s.muteGaps(c.gate)
	}
	for i := range Steps {
		if c.automaticGain && c.chance(0.005) {
			target, speed = 0.02*amplitude(c.between(-10, 10)), float32(c.logBetween(0.004, 0.5))
		}
		slope := (target - c.gain) * speed
		ramp(s.Noisy[i*step:][:step], c.gain, slope/float32(step))
		ramp(s.Clean[i*step:][:step], c.gain, slope/float32(step))
		s.Level[i] *= c.gain
		c.gain += slope
	}
	// The engine skips digital silence, and training needs every frame.
	dither := make([]float32, len(s.Noisy))
	c.white(dither)
	vec.Mix(s.Noisy, s.Noisy, dither, 1, 2e-7)
}

// muteGaps silences whatever is under the given share of the talker's level.
func (s Scene) muteGaps(share float32) {
	step, open := len(s.Noisy)/Steps, float32(1)
	for i, level := range s.Level {
		next := float32(1)
		if rms(s.Noisy[i*step:][:step]) < share*min(level, 1) {
			next = 0
		}
		ramp(s.Noisy[i*step:][:step], open, (next-open)/float32(step))
		ramp(s.Clean[i*step:][:step], open, (next-open)/float32(step))
		open = next
	}
}
