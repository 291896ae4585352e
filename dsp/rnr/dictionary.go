package rnr

import (
	_ "embed"

	"github.com/stillroom-audio/stillroom/dsp/rnr/lasso"
)

// Atoms is the size of both dictionaries.
const Atoms = 1024

// train/dictionary/rnr makes these files. Each holds a byte for each atom, which
// is higher the more often clean speech uses it (the paper's p_d), and then the
// atoms as lasso.Unpack reads them. A program links only those that it uses.
var (
	//go:embed wideband.bin
	wideband string
	//go:embed narrowband.bin
	narrowband string
)

// unpack reads a dictionary for spectra of the given size. Only the first heard
// bands hold sound, so the atoms are cut off there.
func unpack(file string, size, heard int) (dict *lasso.Dictionary, prior string) {
	atoms := []byte(file[Atoms:])
	for j := range Atoms {
		clear(atoms[j*size+heard : (j+1)*size])
	}
	return lasso.Unpack(string(atoms), size), file[:Atoms]
}
