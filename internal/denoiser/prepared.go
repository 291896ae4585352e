package denoiser

import (
	"errors"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

// A profile or a voice comes into use in two steps, so that an audio thread need
// take only the quick second one. Preparing puts it in an engine's terms, which suit
// any Denoiser with the same engine and rate, in this release only. A tag at the end
// says what it was prepared for.

// The reasons for which a Denoiser refuses a setting.
var (
	ErrCannotFocus = errors.New("this engine cannot tell one talker from another: use the live engine for focus or a voice")
	ErrMisprepared = errors.New("the profile or voice was prepared for another use, engine or sample rate")
)

func (d *Denoiser) profileTag() float32 { return float32(d.grid.Rate) }
func (d *Denoiser) voiceTag() float32   { return -d.profileTag() }

// PreparedSize returns the greatest length of a prepared profile or voice.
func (d *Denoiser) PreparedSize() int {
	size := d.engines[0].ProfileSize()
	if d.CanFocus() {
		size = max(size, d.focusers[0].VoiceSize())
	}
	return size + 1
}

// PrepareProfile returns the argument for SetPreparedProfile; nil gives nil.
func (d *Denoiser) PrepareProfile(p *engine.Profile) ([]float32, error) {
	if p == nil {
		return nil, nil
	}
	if err := p.Check(); err != nil {
		return nil, err
	}
	prepared := make([]float32, d.engines[0].ProfileSize())
	d.engines[0].PrepareProfile(prepared, p)
	return append(prepared, d.profileTag()), nil
}

// SetPreparedProfile replaces what d knows of the noise; an empty one clears it.
func (d *Denoiser) SetPreparedProfile(prepared []float32) error {
	prepared, err := untag(prepared, d.engines[0].ProfileSize(), d.profileTag())
	if err != nil {
		return err
	}
	d.profile = append(d.profile[:0], prepared...)
	for _, e := range d.engines {
		e.SetProfile(prepared)
	}
	return nil
}

// SetProfile takes both steps.
func (d *Denoiser) SetProfile(p *engine.Profile) error {
	prepared, err := d.PrepareProfile(p)
	if err != nil {
		return err
	}
	return d.SetPreparedProfile(prepared)
}

// CanFocus reports whether the engine takes focus and a voice.
func (d *Denoiser) CanFocus() bool { return len(d.focusers) > 0 }

// SetFocus keeps only the nearest voice, or every voice again. Any engine can do the second.
func (d *Denoiser) SetFocus(on bool) error {
	if on && !d.CanFocus() {
		return ErrCannotFocus
	}
	for _, f := range d.focusers {
		f.SetFocus(on)
	}
	return nil
}

// PrepareVoice returns the argument for SetPreparedVoice; nil gives nil.
func (d *Denoiser) PrepareVoice(v *engine.Voice) ([]float32, error) {
	if v == nil {
		return nil, nil
	}
	if !d.CanFocus() {
		return nil, ErrCannotFocus
	}
	if err := v.Check(); err != nil {
		return nil, err
	}
	prepared := make([]float32, d.focusers[0].VoiceSize())
	d.focusers[0].PrepareVoice(prepared, v)
	return append(prepared, d.voiceTag()), nil
}

// SetPreparedVoice keeps only one voice; an empty one clears it.
func (d *Denoiser) SetPreparedVoice(prepared []float32) error {
	if !d.CanFocus() {
		return d.SetFocus(len(prepared) > 0)
	}
	prepared, err := untag(prepared, d.focusers[0].VoiceSize(), d.voiceTag())
	if err != nil {
		return err
	}
	for _, f := range d.focusers {
		f.SetVoice(prepared)
	}
	return nil
}

// SetVoice takes both steps.
func (d *Denoiser) SetVoice(v *engine.Voice) error {
	prepared, err := d.PrepareVoice(v)
	if err != nil {
		return err
	}
	return d.SetPreparedVoice(prepared)
}

func untag(prepared []float32, size int, tag float32) ([]float32, error) {
	switch {
	case len(prepared) == 0:
		return nil, nil
	case len(prepared) != size+1 || prepared[size] != tag:
		return nil, ErrMisprepared
	}
	return prepared[:size], nil
}

func orNil(s []float32) []float32 {
	if len(s) == 0 {
		return nil
	}
	return s
}
