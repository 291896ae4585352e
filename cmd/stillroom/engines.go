package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/classic"
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/dsp/plca"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
)

// method is a way to clean a recording: an engine that streams, or a function over a whole clip.
type method struct {
	name    string
	engine  dsp.Engine
	clip    dsp.Clip
	hasTau  bool
	focuses bool // it can remove other talkers
	adapts  bool // it learns the noise from the pauses, so it needs none given
}

// methods has the default first.
var methods = []method{
	{name: "live", engine: live.New, hasTau: true, adapts: true, focuses: true},
	{name: "plca", engine: plca.New, hasTau: true, adapts: true},
	{name: "rnr", engine: rnr.New, hasTau: true, adapts: true},
	{name: "plca-published", engine: plca.Published, hasTau: true},
	{name: "rnr-published", engine: rnr.Published},
	{name: "plca-offline", clip: plca.Offline},
	{name: "bpdn", engine: classic.BPDN},
	{name: "ss", engine: classic.SS},
	{name: "mb", engine: classic.MB},
	{name: "wiener", engine: classic.Wiener},
	{name: "logmmse", engine: classic.LogMMSE},
	{name: "klt", clip: classic.KLT},
}

// supervisedName is the engine that takes --speech.
const supervisedName = "plca"

func engineNames() string {
	var names []string
	for _, m := range methods {
		names = append(names, m.name)
	}
	return strings.Join(names, ", ")
}

// chooseMethod returns the method that the flags name, or why they do not suit it.
func (d *denoiseCommand) chooseMethod() (method, error) {
	name := strings.ToLower(d.Engine)
	if name == "" && d.Speech != "" {
		name = supervisedName
	}
	i := slices.IndexFunc(methods, func(m method) bool { return name == "" || m.name == name })
	if i < 0 {
		return method{}, fmt.Errorf("there is no engine %q; choose one of %s", d.Engine, engineNames())
	}
	m := methods[i]
	switch {
	case d.Speech != "" && m.name != supervisedName:
		return m, fmt.Errorf("--speech is for --engine %s, not %s", supervisedName, m.name)
	case d.Speech != "" && d.Tau != nil:
		return m, errors.New("--speech fixes the voice's bases, which is what --tau would steer; leave --tau out")
	case (d.Focus || d.Voice != "") && !m.focuses:
		return m, fmt.Errorf("the %s engine cannot tell talkers apart; --focus and --voice need the default engine, %s", m.name, methods[0].name)
	case d.Tau != nil && !m.hasTau:
		return m, fmt.Errorf("the %s engine has no τ; leave --tau out, or use --limit to soften it", m.name)
	case !m.adapts && d.Learn == nil && d.Noise == "" && d.Profile == "":
		return m, fmt.Errorf("the %s engine needs noise to learn from; add --learn FROM:TO, --noise FILE or --profile FILE", m.name)
	}
	return m, nil
}

// learnSpeech returns supervised PLCA, taught by a clean recording.
func learnSpeech(c *console, path string) (dsp.Engine, error) {
	samples, format, err := readStart(c, path, plca.MaxSpeechSeconds*time.Second)
	if err != nil {
		return nil, err
	}
	supervised, err := plca.Supervised(samples, format.SampleRate, format.Channels)
	return supervised, readError(path, err)
}
