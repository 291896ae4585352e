package engine

import (
	"errors"
	"hash/crc32"
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// docs/profile.md describes the stored forms.
const (
	// MagicBytes is how much of a file IsStored needs.
	MagicBytes = 8
	// MaxStoredBytes is more than any stored profile or voice needs.
	MaxStoredBytes = 64000

	headerBytes   = MagicBytes + 4 + 4 + 4 + 4 // version, bandwidth, seconds, exemplars
	spectrumBytes = 4 + ProfilePoints
	exemplarBytes = 8 + spectrumBytes
	checksumBytes = 4

	// A stored point counts steps of 0.4 dB below its spectrum's peak.
	nepersPerStep             = 0.4 / 20 * math.Ln10
	smallestPeak, largestPeak = 1e-10, 1e10
)

// shareOfPeak is what each stored byte stands for.
var shareOfPeak = func() (shares [256]float32) {
	for steps := range shares {
		shares[steps] = float32(math.Exp(-nepersPerStep * float64(steps)))
	}
	return shares
}()

// The reasons for which ParseProfile and ParseVoice refuse.
var (
	ErrProfileDamaged = errors.New("the noise profile is damaged, or is not a Stillroom profile: learn the noise again")
	ErrProfileNewer   = errors.New("the noise profile was made by a newer Stillroom: update, or learn the noise again")
	ErrProfileIsVoice = errors.New("this is a saved voice, not a room's noise profile: give it as the voice")
	ErrVoiceDamaged   = errors.New("the saved voice is damaged, or is not a Stillroom voice: learn the voice again")
	ErrVoiceNewer     = errors.New("the saved voice was made by a newer Stillroom: update, or learn the voice again")
	ErrVoiceIsProfile = errors.New("this is a room's noise profile, not a saved voice: give it as the profile")
)

// A format is what sets a stored profile apart from a stored voice.
type format struct {
	magic                     string
	version                   uint32
	damaged, newer, otherKind error
}

var (
	profileFormat = format{"STLRMPRF", 1, ErrProfileDamaged, ErrProfileNewer, ErrProfileIsVoice}
	voiceFormat   = format{"STLRMVOC", 1, ErrVoiceDamaged, ErrVoiceNewer, ErrVoiceIsProfile}
)

// IsStored reports whether data starts as a stored profile or voice does.
func IsStored(data []byte) bool { return profileFormat.starts(data) || voiceFormat.starts(data) }

// Bytes returns the profile as users store it.
func (p *Profile) Bytes() []byte { return profileFormat.write(p) }

// Bytes returns the voice as users store it.
func (v *Voice) Bytes() []byte { return voiceFormat.write((*Profile)(v)) }

// ParseProfile reads what Profile.Bytes wrote.
func ParseProfile(data []byte) (*Profile, error) { return profileFormat.read(data) }

// ParseVoice reads what Voice.Bytes wrote.
func ParseVoice(data []byte) (*Voice, error) {
	p, err := voiceFormat.read(data)
	return (*Voice)(p), err
}

// Check returns ErrProfileDamaged unless p holds what a stored profile may. Engines rely on that.
func (p *Profile) Check() error { return profileFormat.check(p) }

// Check returns ErrVoiceDamaged unless v holds what a stored voice may. Engines rely on that.
func (v *Voice) Check() error { return voiceFormat.check((*Profile)(v)) }

// within is false for NaN.
func within(v, least, most float32) bool { return least <= v && v <= most }

func (s *Spectrum) valid() bool {
	audible := false
	for _, v := range s {
		if !within(v, 0, largestPeak) {
			return false
		}
		audible = audible || v >= smallestPeak
	}
	return audible
}

func (f *format) check(p *Profile) error {
	valid := within(p.BandwidthHz, MinSampleRate/2, MaxSampleRate/2) && within(p.Seconds, 0.01, 1e6) &&
		len(p.Exemplars) >= 1 && len(p.Exemplars) <= MaxExemplars && p.Mean.valid()
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		valid = valid && within(e.Weight, 1e-6, 1) && within(e.Spread, 0, 100) && e.Spectrum.valid()
	}
	if !valid {
		return f.damaged
	}
	return nil
}

func (f *format) starts(data []byte) bool {
	return string(data[:min(len(data), MagicBytes)]) == f.magic
}

func (f *format) write(p *Profile) []byte {
	w := append(make(writer, 0, headerBytes+(1+len(p.Exemplars))*exemplarBytes), f.magic...)
	w.word(f.version)
	w.float(p.BandwidthHz)
	w.float(p.Seconds)
	w.word(uint32(len(p.Exemplars)))
	w.spectrum(&p.Mean)
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		w.float(e.Weight)
		w.float(e.Spread)
		w.spectrum(&e.Spectrum)
	}
	w.word(crc32.ChecksumIEEE(w))
	return w
}

func (f *format) read(data []byte) (*Profile, error) {
	if IsStored(data) && !f.starts(data) {
		return nil, f.otherKind
	}
	if !f.starts(data) || len(data) < headerBytes+checksumBytes || len(data) > MaxStoredBytes {
		return nil, f.damaged
	}
	body := data[:len(data)-checksumBytes]
	r, checksum := reader(body[MagicBytes:]), reader(data[len(body):])
	switch v := r.word(); {
	case v > f.version:
		return nil, f.newer
	case v != f.version || checksum.word() != crc32.ChecksumIEEE(body):
		return nil, f.damaged
	}
	p := &Profile{BandwidthHz: r.float(), Seconds: r.float()}
	count := r.word()
	if count > MaxExemplars || len(r) != spectrumBytes+int(count)*exemplarBytes {
		return nil, f.damaged
	}
	r.spectrum(&p.Mean)
	p.Exemplars = make([]Exemplar, count)
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		e.Weight, e.Spread = r.float(), r.float()
		r.spectrum(&e.Spectrum)
	}
	if err := f.check(p); err != nil {
		return nil, err
	}
	return p, nil
}

// A writer and a reader stand in for encoding/binary, which would bring
// reflection into the browser's download.
type (
	writer []byte
	reader []byte
)

func (w *writer) word(v uint32)   { *w = append(*w, byte(v), byte(v>>8), byte(v>>16), byte(v>>24)) }
func (w *writer) float(v float32) { w.word(math.Float32bits(v)) }

// spectrum holds each point to the range that can be stored.
func (w *writer) spectrum(s *Spectrum) {
	peak := min(max(vec.Peak(s[:]), smallestPeak), largestPeak)
	w.float(peak)
	var steps Spectrum
	vec.Scale(steps[:], s[:], 1/peak)
	vec.Clamp(steps[:], steps[:], shareOfPeak[255], 1)
	vec.Log(steps[:], steps[:])
	for _, nepers := range &steps {
		*w = append(*w, byte(0.5-nepers/nepersPerStep))
	}
}

func (r *reader) word() uint32 {
	b := *r
	*r = b[4:]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func (r *reader) float() float32 { return math.Float32frombits(r.word()) }

func (r *reader) spectrum(s *Spectrum) {
	peak := r.float()
	for i := range s {
		s[i] = peak * shareOfPeak[(*r)[i]]
	}
	*r = (*r)[ProfilePoints:]
}
