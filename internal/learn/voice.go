package learn

import (
	"errors"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/noise"
)

// MinVoiceSeconds is how much talk Voice needs.
const MinVoiceSeconds = 3

// The reasons for which Voice refuses a sample.
var (
	ErrNoVoice      = errors.New("the voice sample has too little speech: talk for about ten seconds, close to the microphone")
	ErrVoiceTooLong = errors.New("the voice sample is longer than ten minutes: ten seconds are enough")
)

// Voice makes a Voice from interleaved samples of one person talking. It takes the noise out
// first, and leaves out the pauses.
func Voice(judge engine.Constructor, samples []float32, sampleRate, channels int) (*engine.Voice, error) {
	channels, err := engine.CheckSound(samples, sampleRate, channels)
	if err != nil {
		return nil, err
	}
	if len(samples)/channels > MaxSeconds*sampleRate {
		return nil, ErrVoiceTooLong
	}
	cleaned := make([]float32, len(samples))
	phrases, seconds := listen(judge(sampleRate), samples, cleaned, channels).phrases(surely)
	if seconds < MinVoiceSeconds {
		return nil, ErrNoVoice
	}
	capture, silentFrom := noise.NewCapture(cleaned, sampleRate, channels), 0.0
	for _, p := range append(phrases, phrase{from: 2 * MaxSeconds}) {
		capture.Drop(silentFrom, p.from-marginSeconds/2)
		silentFrom = p.to + marginSeconds/2
	}
	if capture.DropFaint(); capture.Seconds() < MinVoiceSeconds/3 {
		return nil, ErrNoVoice
	}
	return (*engine.Voice)(capture.Profile()), nil
}
