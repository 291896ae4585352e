package dsp_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/plca"
)

// hiss stands for a microphone in an empty room.
func hiss(samples int) []float32 {
	x := make([]float32, samples)
	for i := range x {
		x[i] = 0.01 * float32(rand.NormFloat64())
	}
	return x
}

// Clean a live stream, a block at a time.
func Example() {
	d, err := dsp.New(dsp.Config{SampleRate: 48000})
	if err != nil {
		log.Fatal(err)
	}
	for block := range slices.Chunk(hiss(3*48000), 128) {
		d.Process(block, block)
	}
	fmt.Println(d.Latency(), d.Stats().ReductionDB > 10)
	// Output: 960 true
}

// Clean a whole recording, so that the result lines up with it.
func ExampleDenoiser_Flush() {
	d, err := dsp.New(dsp.Config{SampleRate: 16000})
	if err != nil {
		log.Fatal(err)
	}
	recording := hiss(16000)
	out := make([]float32, len(recording)+d.Latency())
	d.Process(out, recording)
	d.Flush(out[len(recording):])
	fmt.Println(len(out[d.Latency():]))
	// Output: 16000
}

// Clean 16-bit samples, as they come from a telephone line or a sound card.
func ExampleDenoiser_ProcessInt16() {
	d, err := dsp.New(dsp.Config{SampleRate: 8000})
	if err != nil {
		log.Fatal(err)
	}
	packet := make([]int16, 160)
	d.ProcessInt16(packet, packet)
	fmt.Println(d.Speaking())
	// Output: false
}

// Learn a room, store it, and use it later with any engine and rate.
func ExampleLearn() {
	profile, err := dsp.Learn(hiss(2*48000), 48000, 1)
	if err != nil {
		log.Fatal(err)
	}
	stored := profile.Bytes()

	if profile, err = dsp.ParseProfile(stored); err != nil {
		log.Fatal(err)
	}
	_, err = dsp.New(dsp.Config{SampleRate: 16000, Engine: plca.New, Profile: profile})
	fmt.Println(profile.BandwidthHz, err)
	// Output: 24000 <nil>
}
