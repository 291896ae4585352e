package audiofile

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tphakala/simd/f32"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// Container is a format that can be written, named by its extension without the dot.
type Container string

// The containers that need no ffmpeg.
const (
	WAV  Container = "wav"
	FLAC Container = "flac"
)

// ParseContainer returns the container for an extension, in any case, with or without its dot.
func ParseContainer(extension string) (Container, error) {
	c := Container(strings.ToLower(strings.TrimPrefix(extension, ".")))
	if _, ok := targets[c]; ok || c == WAV || c == FLAC {
		return c, nil
	}
	names := "wav, flac"
	for _, name := range slices.Sorted(maps.Keys(targets)) {
		names += ", " + string(name)
	}
	return "", fmt.Errorf("%q is not a format that can be written; use one of %s", extension, names)
}

// Writer streams samples into a file.
type Writer struct {
	pcm       io.WriteCloser
	wire      media.Encoding
	raw       []byte
	peak      float32
	fullScale float32 // as in Info
	scaled    []float32
	warnings  []string
}

// NewWriter starts a recording like the one that info describes. A WAV keeps its
// encoding, and the other containers come as near as they can. A video's other tracks go
// into a container that holds a picture; its Reader must then stay open until Close.
func NewWriter(file *staged.File, c Container, info Info) (*Writer, error) {
	switch c {
	case WAV:
		return startWAV(file, info)
	case FLAC:
		return startFLAC(file, info)
	default:
		return startFFmpeg(file, c, info)
	}
}

func newWriter(pcm io.WriteCloser, wire media.Encoding, lost []string) *Writer {
	w := &Writer{pcm: pcm, wire: wire}
	if len(lost) > 0 {
		slices.Sort(lost)
		w.warnings = []string{"not copied to the output: " + strings.Join(slices.Compact(lost), ", ")}
	}
	return w
}

// Write appends whole frames. In an integer encoding, samples past full scale stay at full scale.
func (w *Writer) Write(samples []float32) error {
	if len(samples) == 0 {
		return nil
	}
	size := len(samples) * w.wire.Width()
	w.raw = slices.Grow(w.raw[:0], size)[:size]
	w.peak = max(w.peak, f32.MaxAbs(samples))
	if w.fullScale != 0 {
		w.scaled = append(w.scaled[:0], samples...)
		f32.Scale(w.scaled, samples, w.fullScale)
		samples = w.scaled
	}
	w.wire.Encode(w.raw, samples)
	_, err := w.pcm.Write(w.raw)
	return err
}

// Warnings says what the container could not keep, of all that was written so far.
func (w *Writer) Warnings() []string {
	const inaudibleDB = 0.1
	over := 20 * math.Log10(float64(w.peak))
	if over < inaudibleDB || w.wire.IsFloat() {
		return w.warnings
	}
	return append(w.warnings, fmt.Sprintf("peaks up to %.1f dB above full scale were held at full scale", over))
}

// Close completes the recording; the file is then ready to commit. It must be
// called after a failure too, and a second call does nothing.
func (w *Writer) Close() error {
	pcm := w.pcm
	if pcm == nil {
		return nil
	}
	w.pcm = nil
	return pcm.Close()
}

// losslessEncoding is the depth at which FLAC and AIFF store an encoding. Many
// players stop at 24 bits, which is also all that a float32 sample carries.
func losslessEncoding(e media.Encoding) media.Encoding {
	return media.IntegerEncoding(min(8*e.Width(), 24))
}
