package scene

import (
	"math/rand/v2"
	"slices"
)

// Nine noises in ten are easy, and teach little. So a Maker remembers those that the engine let
// through, and brings them back in other calls.
const (
	recallChance = 0.25
	// Only a new noise is remembered, so that one which nobody could tell from a voice soon makes way.
	remembered = 64
	// A noise got through if this share of its power did, in at least this many Steps with no voice.
	throughShare, leastPause = 0.04, 60
	// A voice is there until it is this far under its level, and for this many Steps more.
	silence, lingering = 0.01, 10
)

// recall runs choose with the dice that decide which noise it makes. It returns their seed if
// they are new, and nothing if they come from memory.
func (c *Call) recall(choose func()) (fresh []uint64) {
	own, seed := c.dice, c.Uint64()
	if len(c.hard) >= remembered/4 && c.chance(recallChance) {
		seed = c.hard[c.IntN(len(c.hard))]
	} else {
		fresh = []uint64{seed}
	}
	c.dice = dice{rand.New(rand.NewPCG(seed, 0))}
	choose()
	c.dice = own
	return fresh
}

// Judge takes the call's latest scene, and for each of its Steps the power that the engine heard
// and the power that it let through.
func (c *Call) Judge(s Scene, heard, passed []float32) {
	if c.heldOut || c.Focus && c.other != nil { // what got through may be the other talker
		return
	}
	var in, out float32
	step, quiet, pause := len(s.Clean)/Steps, 0, 0
	for i, level := range s.Level {
		if quiet++; rms(s.Clean[i*step:][:step]) > silence*level {
			quiet = 0
		}
		if quiet > lingering {
			in, out, pause = in+heard[i], out+passed[i], pause+1
		}
	}
	if pause >= leastPause && out > throughShare*in {
		for _, seed := range c.playing {
			if !slices.Contains(c.hard, seed) {
				c.hard = append(c.hard[max(len(c.hard)+1-remembered, 0):], seed)
			}
		}
	}
}
