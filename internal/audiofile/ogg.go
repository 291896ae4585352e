package audiofile

import (
	"bytes"

	"github.com/tphakala/go-opus/oggopus"

	"github.com/stillroom-audio/stillroom/internal/media"
)

func openOgg(src *source, h media.Header) (s *stream, err error) {
	s = &stream{Info: Info{Format: h.Format}}
	s.Frames = s.framesIn(h.Seconds)
	for comment := range media.OggComments(src, h.Start, src.size) {
		name, value, _ := bytes.Cut(comment, []byte("="))
		s.Metadata.add(string(name), string(value))
	}
	isVorbis := bytes.Contains(media.BytesAt(src, h.Start, 64), []byte("\x01vorbis"))
	if isVorbis && h.Channels <= 2 && haveFFmpeg() { // all is known that ffprobe would tell, at half the cost
		s.wire = media.Float32
		s.pcm, err = s.decode(src, 0, timing{slack: exactSlack})
		return s, err
	}
	decoder, err := oggopus.NewDecoder(src.from(h.Start))
	// go-opus keeps surround channels in another order than WAV's, reads one stream of a chain, and closes gaps.
	if err != nil || h.Channels > 2 || h.Joined || h.Gaps {
		return nil, beyondReader("it is Ogg Vorbis, or Opus that is surround, joined or has gaps")
	}
	s.readWith(src, decoder)
	return s, nil
}
