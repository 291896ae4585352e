package dsp

import (
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/internal/denoiser"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/learn"
)

// A Voice describes one person's speech, for any sample rate. No audio can be
// recovered from it, but it identifies that person, so store it as personal data.
// It has the fields of a [Profile], and goroutines may share one.
type Voice engine.Voice

// The reasons for which LearnVoice refuses a sample.
var (
	ErrNoVoice      = learn.ErrNoVoice
	ErrVoiceTooLong = learn.ErrVoiceTooLong
)

// LearnVoice makes a Voice from about ten seconds of one person talking. The sample
// may have noise and pauses in it, and needs three seconds of talk.
func LearnVoice(samples []float32, sampleRate, channels int) (*Voice, error) {
	v, err := learn.Voice(live.New, samples, sampleRate, channels)
	return (*Voice)(v), err
}

// The reasons for which a voice is refused.
var (
	ErrVoiceDamaged   = engine.ErrVoiceDamaged
	ErrVoiceNewer     = engine.ErrVoiceNewer
	ErrVoiceIsProfile = engine.ErrVoiceIsProfile
)

// ErrCannotFocus is the refusal of focus or a voice by any engine but the default.
var ErrCannotFocus = denoiser.ErrCannotFocus

// Bytes returns the form to store, which every later release will open.
func (v *Voice) Bytes() []byte { return (*engine.Voice)(v).Bytes() }

// ParseVoice reads what [Voice.Bytes] wrote.
func ParseVoice(data []byte) (*Voice, error) {
	v, err := engine.ParseVoice(data)
	return (*Voice)(v), err
}

// SetFocus says whether to keep only the voice nearest to the microphone. At first,
// every clear voice is kept. Turning it off never fails.
func (d *Denoiser) SetFocus(on bool) error { return d.path.SetFocus(on) }

// SetVoice keeps only the given voice, whatever SetFocus said; nil clears it. It
// may take many milliseconds. After an error, d is as it was.
func (d *Denoiser) SetVoice(v *Voice) error { return d.path.SetVoice((*engine.Voice)(v)) }
