package main

import (
	"fmt"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/classic"
	"github.com/stillroom-audio/stillroom/dsp/plca"
)

// The plca set lists this many speakers in a row for each noise and SNR.
const plcaSpeakers = 6

// takes spreads a subset evenly over the speakers: each row starts from the next one.
func (l *lab) takes(place int) bool { return (place+place/plcaSpeakers)%plcaSpeakers < l.speakers }

// plcaAgainstBaselines is Duan et al., Figure 3, with SI-SDR beside it.
func (l *lab) plcaAgainstBaselines() ([]panel, error) {
	s, err := l.mix("plca", func(place int, _ float64) bool { return l.takes(place) })
	if err != nil {
		return nil, err
	}
	snrs := []float64{-10, -5, 0, 5, 10}
	panels := []panel{{title: "PESQ"}, {title: "SDR (dB)"}, {title: "SI-SDR (dB)"}}
	for _, sys := range []system{
		streaming("plca, τ = 5", plca.New, dsp.DefaultTau),
		streaming("plca, τ = 0", plca.New, 0),
		streaming("plca, τ = 20", plca.New, dsp.MaxTau),
		streaming("plca-published", plca.Published, dsp.DefaultTau),
		streaming("mb", classic.MB, 0),
		streaming("wiener", classic.Wiener, 0),
		streaming("logmmse", classic.LogMMSE, 0),
		{"klt", classic.KLT},
		unchanged,
	} {
		score, err := l.rate(s, sys)
		if err != nil {
			return nil, err
		}
		for i, measure := range []string{"pesq", "sdr", "si_sdr"} {
			panels[i].axis, panels[i].xs = "SNR (dB)", snrs
			panels[i].add(sys.name, func(snr float64) float64 { return score(snr, measure) })
		}
	}
	return panels, nil
}

// plcaTradeOff is Duan et al., Figure 4.
func (l *lab) plcaTradeOff() ([]panel, error) {
	s, err := l.mix("plca", func(place int, snr float64) bool { return snr == 0 && l.takes(place) })
	if err != nil {
		return nil, err
	}
	var panels []panel
	for _, form := range []struct {
		name   string
		engine dsp.Engine
	}{{"plca-published", plca.Published}, {"plca", plca.New}} {
		p, byTau := panel{title: fmt.Sprint(form.name, " at 0 dB SNR (dB)"), axis: "τ", xs: []float64{0, 1, 5, 10, 20}}, map[float64]scores{}
		for _, tau := range p.xs {
			if byTau[tau], err = l.rate(s, streaming(form.name, form.engine, tau)); err != nil {
				return nil, err
			}
		}
		for _, measure := range [][2]string{{"SDR", "sdr"}, {"SIR", "sir"}, {"SAR", "sar"}} {
			p.add(measure[0], func(tau float64) float64 { return byTau[tau](0, measure[1]) })
		}
		panels = append(panels, p)
	}
	return panels, nil
}
