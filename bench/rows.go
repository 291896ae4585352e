package main

import "fmt"

var (
	engines   = []string{"live", "plca", "rnr"} // the default first
	baselines = []string{"plca-offline", "bpdn", "ss", "mb", "wiener", "logmmse", "klt"}
	// variations go through the default engine.
	variations = []clip{
		minute.at(16000), minute.at(44100), minute.of("silence"), minute.of("loud noise"),
		minute.lasting(1), minute.lasting(3600),
	}
)

// rows lists the table. Nothing runs, and no audio is made, until a row is measured.
func (l *lab) rows() (rows []row) {
	throughput := func(rowFor func(engine string, c clip) row) {
		for _, name := range engines {
			rows = append(rows, rowFor(name, minute))
		}
		for _, c := range variations {
			rows = append(rows, rowFor(engines[0], c))
		}
	}

	throughput(func(name string, c clip) row { return l.renderRow("worklet", name, c) })
	for _, name := range engines {
		rows = append(rows, l.quantumRow(name))
	}
	rows = append(rows, l.readyRow(), l.captureRow(), l.sizeRow())
	throughput(func(name string, c clip) row { return l.renderRow("denoiseBuffer", name, c) })
	rows = append(rows, l.siteRow())

	throughput(func(name string, c clip) row { return l.commandRow(name, "--engine "+name, c) })
	for _, format := range []string{"flac", "mp3", "m4a"} {
		rows = append(rows, l.commandRow(engines[0], "", minute.as(format)))
	}
	for _, name := range append([]string{engines[0]}, baselines...) {
		r := l.commandRow(name+" --learn", fmt.Sprintf("--learn 0:%d --engine %s", leadSeconds, name), minute)
		r.rounds = 1 // some take seconds
		rows = append(rows, r)
	}
	rows = append(rows, l.scalingRow(minute.lasting(18*60)), l.scalingRow(minute.lasting(3*3600)), l.folderRow(),
		l.latencyRow(fmt.Sprint("command: learn, ", lead), onOneCore(`learn "$IN" out`), noiseprof),
		l.latencyRow("command: start-up", onOneCore("--version"), program{"SoX", "exec sox --version"}))

	throughput(l.libraryRow)
	return append(rows, l.libraryLearnRow())
}
