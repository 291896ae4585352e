package main

import "fmt"

var (
	engines   = []string{"live", "plca", "rnr"} // the default first
	baselines = []string{"plca-offline", "bpdn", "ss", "mb", "wiener", "logmmse", "klt"}
	// variations go through the default engine.
	variations = []clip{
		basic.at(16000), basic.at(44100), basic.of("silence"), basic.of("loud noise"),
		basic.lasting(1), basic.lasting(3600),
	}
)

// rows lists the table. Nothing runs, and no audio is made, until a row is measured.
func (l *lab) rows() (rows []row) {
	throughput := func(rowFor func(engine string, c clip) row) {
		for _, name := range engines {
			rows = append(rows, rowFor(name, basic))
		}
		for _, c := range variations {
			rows = append(rows, rowFor(engines[0], c))
		}
	}

	throughput(func(name string, c clip) row { return l.renderRow("worklet", name, c) })
	for _, name := range engines {
		rows = append(rows, l.quantumRow(name))
	}
	rows = append(rows, l.readyRow(), l.captureRow("learn", "learnNoise", lead), l.sizeRow())
	rows = append(rows, l.settingRows()...)
	throughput(func(name string, c clip) row { return l.renderRow("denoiseBuffer", name, c) })
	rows = append(rows, l.siteRow())

	throughput(func(name string, c clip) row { return l.commandRow(name, "--engine "+name, c) })
	for _, format := range []string{"flac", "mp3", "m4a"} {
		rows = append(rows, l.commandRow(engines[0], "", basic.as(format)))
	}
	for _, name := range append([]string{engines[0]}, baselines...) {
		r := l.commandRow(name+" --learn", fmt.Sprintf("--learn 0:%d --engine %s", leadSeconds, name), basic)
		r.rounds = 1 // some take seconds
		rows = append(rows, r)
	}
	rows = append(rows, l.scalingRow(basic.lasting(18*60)), l.scalingRow(basic.lasting(3*3600)), l.folderRow(),
		l.latencyRow(fmt.Sprint("command: learn, ", lead), onOneCore(`learn "$IN" out`), noiseprof),
		l.latencyRow("command: start-up", onOneCore("--version"), program{"SoX", "exec sox --version"}))
	rows = append(rows, l.commandFeatureRows()...)

	throughput(l.libraryRow)
	for _, c := range []clip{basic.lasting(1), basic} {
		rows = append(rows, l.int16Row(c), l.channelsRow("stereo", c, 1), l.channelsRow("two tracks", c, c.seconds*c.rate/3))
	}
	return append(rows, l.libraryLearnRow())
}
