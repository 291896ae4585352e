package dsp

import "github.com/stillroom-audio/stillroom/dsp/engine"

// A Profile describes a noise, for any engine and sample rate. Its Bytes method
// gives the form to store.
type Profile = engine.Profile

// ParseProfile reads a stored profile. Its error is engine.ErrProfileDamaged or
// engine.ErrProfileNewer.
func ParseProfile(data []byte) (*Profile, error) { return engine.ParseProfile(data) }

// SetProfile replaces what d knows of the noise; nil clears it. It may take many
// milliseconds. On an audio thread, call SetRoom with what Prepare made elsewhere.
func (d *Denoiser) SetProfile(p *Profile) { d.SetRoom(d.Prepare(p)) }

// Prepare turns a profile into a room: RoomSize numbers that suit any Denoiser
// with the same engine and rate, in this release only. A nil profile gives nil.
func (d *Denoiser) Prepare(p *Profile) []float32 {
	if p == nil {
		return nil
	}
	room := make([]float32, d.RoomSize())
	d.engine.Prepare(room, p)
	return room
}

// RoomSize returns the length of Prepare's result.
func (d *Denoiser) RoomSize() int { return d.engine.RoomSize() }

// SetRoom takes a copy of Prepare's result, quickly; nil clears it. It panics
// on any other length.
func (d *Denoiser) SetRoom(room []float32) {
	if len(room) == 0 {
		room = nil
	} else if len(room) != d.RoomSize() {
		panic("dsp: the room was prepared for another engine or rate")
	}
	d.room = append(d.room[:0], room...)
	d.engine.SetRoom(room)
}
