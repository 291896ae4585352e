package engine

import (
	"errors"
	"hash/crc32"
	"math"
)

// docs/profile.md describes the stored form.
const (
	magic   = "STLRMPRF"
	version = 1

	headerBytes   = len(magic) + 4 + 4 + 4 + 4 // version, bandwidth, seconds, exemplars
	spectrumBytes = 4 + ProfilePoints
	exemplarBytes = 8 + spectrumBytes
	checksumBytes = 4

	// MaxProfileBytes is more than any stored profile needs.
	MaxProfileBytes = 64000

	// A stored point counts steps of 0.4 dB below its spectrum's peak.
	nepersPerStep = 0.4 / 20 * math.Ln10
)

// The reasons for which ParseProfile refuses.
var (
	ErrProfileDamaged = errors.New("the noise profile is damaged, or is not a Stillroom profile: learn the noise again")
	ErrProfileNewer   = errors.New("the noise profile was made by a newer Stillroom: update, or learn the noise again")
)

// Bytes returns the profile as users store it.
func (p *Profile) Bytes() []byte {
	w := writer(magic)
	w.word(version)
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

// ParseProfile reads what Bytes wrote. Its error is ErrProfileDamaged or ErrProfileNewer.
func ParseProfile(data []byte) (*Profile, error) {
	if len(data) < headerBytes+checksumBytes || len(data) > MaxProfileBytes || string(data[:len(magic)]) != magic {
		return nil, ErrProfileDamaged
	}
	body := data[:len(data)-checksumBytes]
	r, checksum := reader{rest: body[len(magic):]}, reader{rest: data[len(body):]}
	switch v := r.word(); {
	case v > version:
		return nil, ErrProfileNewer
	case v != version || checksum.word() != crc32.ChecksumIEEE(body):
		return nil, ErrProfileDamaged
	}
	p := &Profile{BandwidthHz: r.float(4000, 96000), Seconds: r.float(0.01, 1e6)}
	count := r.word()
	if count < 1 || count > MaxExemplars || len(r.rest) != spectrumBytes+int(count)*exemplarBytes {
		return nil, ErrProfileDamaged
	}
	r.spectrum(&p.Mean)
	p.Exemplars = make([]Exemplar, count)
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		e.Weight, e.Spread = r.float(1e-6, 1), r.float(0, 100)
		r.spectrum(&e.Spectrum)
	}
	if r.outOfRange {
		return nil, ErrProfileDamaged
	}
	return p, nil
}

// A writer and a reader stand in for encoding/binary, which would bring
// reflection into the browser's download.
type writer []byte

func (w *writer) word(v uint32)   { *w = append(*w, byte(v), byte(v>>8), byte(v>>16), byte(v>>24)) }
func (w *writer) float(v float32) { w.word(math.Float32bits(v)) }

const smallestPeak, largestPeak = 1e-10, 1e10

func (w *writer) spectrum(s *Spectrum) {
	peak := float32(smallestPeak)
	for _, v := range s {
		peak = max(peak, v)
	}
	w.float(peak)
	for _, v := range s {
		*w = append(*w, byte(min(math.Round(math.Log(float64(peak/v))/nepersPerStep), 255)))
	}
}

type reader struct {
	rest       []byte
	outOfRange bool
}

func (r *reader) word() uint32 {
	b := r.rest
	r.rest = b[4:]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func (r *reader) float(lo, hi float32) float32 {
	v := math.Float32frombits(r.word())
	inRange := lo <= v && v <= hi // false for NaN
	r.outOfRange = r.outOfRange || !inRange
	return v
}

func (r *reader) spectrum(s *Spectrum) {
	peak := r.float(smallestPeak, largestPeak)
	for i := range s {
		s[i] = peak * float32(math.Exp(-nepersPerStep*float64(r.rest[i])))
	}
	r.rest = r.rest[ProfilePoints:]
}
