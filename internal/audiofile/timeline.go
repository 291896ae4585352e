package audiofile

import (
	"bufio"
	"io"
	"math"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// How far a block may lie from where the last one ended, in seconds, before that is a gap.
const (
	exactSlack  = 0.018 // Vorbis stamps a block up to a quarter of its length off
	jitterSlack = 0.1   // live recorders stamp a block when it arrives
)

// timelineLead is added to ffmpeg's timestamps, in seconds, since Matroska has no negative ones.
const timelineLead = 1000

// timing is how a container's timestamps are to be taken.
type timing struct {
	slack float64
	// picture holds the sound to its timestamps even as they drift, with its first sample at origin.
	picture bool
	origin  float64
	// fromZero makes a late start silence, though there is no picture.
	fromZero bool
}

// timeline reads the Matroska stream in which ffmpeg sends blocks of samples with their times, and
// puts each block where it belongs. ffmpeg's own aresample would hold a whole gap in memory.
type timeline struct {
	timing
	stream   *stream
	in       *bufio.Reader
	block    io.Reader // what is left of the latest one, with any silence before it
	cluster  int64     // its time, in milliseconds
	previous float64   // the time of the latest block
	drift    float64   // how late the recent blocks were, on average
	frames   int64     // up to the end of the latest block
	gaps     []int64   // the frames at which they start
}

func (t *timeline) Read(p []byte) (int, error) {
	for {
		if t.block != nil {
			if n, _ := t.block.Read(p); n > 0 || len(p) == 0 {
				return n, nil
			}
		}
		if err := t.nextBlock(); err != nil {
			return 0, err
		}
	}
}

func (t *timeline) nextBlock() error {
	for {
		head, err := t.in.Peek(media.ElementBytes)
		if len(head) == 0 {
			return err
		}
		e := media.ParseElement(head)
		skip := max(e.Size, 0)
		switch e.ID {
		case media.SegmentID, media.ClusterID, media.BlockGroupID:
			skip = 0
		case media.TimestampID:
			t.cluster = e.Uint()
		case media.BlockID, media.SimpleBlockID:
			_, ticks, fields := e.Block()
			frames := (e.Size - int64(fields)) / t.stream.wireBytes(1)
			shift := max(-frames, t.place(float64(t.cluster+ticks)/1000-timelineLead))
			dropped := t.stream.wireBytes(max(-shift, 0))
			t.block = io.MultiReader(silence(t.stream.wireBytes(shift)), io.LimitReader(t.in, t.stream.wireBytes(frames)-dropped))
			t.frames += shift + frames
			_, err = t.in.Discard(e.Length + fields + int(dropped))
			return err
		}
		if _, err := t.in.Discard(e.Length + int(skip)); err != nil {
			return err
		}
	}
}

// place returns the frames of silence that go before a block with this time, or less than 0 for frames to drop from it.
func (t *timeline) place(seconds float64) int64 {
	const longestDrift, driftBlocks = 0.008, 64
	rate := float64(t.stream.SampleRate)
	late := seconds - t.origin - float64(t.frames)/rate
	first, stalled := t.frames == 0, seconds < t.previous+0.002 // ffmpeg holds a time that runs backwards
	t.previous = seconds
	var honoured bool
	switch {
	case first:
		honoured = t.picture || t.fromZero && late > t.slack
	case late > t.slack:
		honoured, t.gaps = true, append(t.gaps, t.frames)
	case late < -t.slack:
		honoured = t.picture && !stalled && late > -1
	default:
		if t.drift += (late - t.drift) / driftBlocks; math.Abs(t.drift) < longestDrift {
			return 0
		}
		honoured, late = t.picture, t.drift
	}
	// No gap reaches past the length that the file states: that is a damaged timestamp.
	limit := float64(maxHours * 3600)
	if t.stream.Frames > 0 && !first {
		limit = float64(t.stream.Frames)/rate + 1
	}
	if t.drift = 0; !honoured || late > limit {
		t.origin += late
		return 0
	}
	return int64(math.Round(late * rate))
}
