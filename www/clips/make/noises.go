package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

const roomEchoes = "aecho=0.8:0.8:13|23|37|53|79|113:0.5|0.4|0.3|0.22|0.15|0.1"

// fan is rushing air that flutters with the blades, over the motor's hum.
func fan(length int, random *rand.Rand) []float32 {
	const bladeHz = 117
	x := setLevel(filter(hiss(length, random), "lowpass=350:p=1,highpass=70,equalizer=900:q:2:5,equalizer=2600:q:3:7"), 0)
	for i := range x {
		phase := 2 * math.Pi * bladeHz * float64(i) / rate
		hum := 0.3*math.Sin(phase) + 0.25*math.Sin(2*phase) + 0.15*math.Sin(3*phase) + 0.07*math.Sin(11*phase)
		x[i] = x[i]*float32(1+0.12*math.Sin(phase/5)) + float32(hum)
	}
	return x
}

// typing is words of keystrokes, each a press and a softer release, over a faint room tone.
func typing(length int, random *rand.Rand) []float32 {
	x := setLevel(filter(hiss(length, random), "lowpass=300:p=1"), -42)
	for at := rate / 8; at < length-rate/4; {
		for range 3 + random.IntN(6) {
			force, tone := 0.5+random.Float64()/2, 0.85+0.3*random.Float64()
			add(x[min(at, length):], keystroke(tone, random), force)
			add(x[min(at+rate/18+random.IntN(rate/30), length):], keystroke(1.2*tone, random), 0.4*force)
			at += rate/12 + random.IntN(rate/10)
		}
		at += random.IntN(rate / 4)
	}
	return filter(x, "lowpass=7500,"+roomEchoes)[:length]
}

// keystroke is a burst of noise and the damped resonances of a key cap and its case.
func keystroke(tone float64, random *rand.Rand) []float32 {
	x := make([]float32, rate/16)
	for i := range x {
		t := float64(i) / rate
		v := 0.5 * random.NormFloat64() * math.Exp(-t/0.004)
		for _, hz := range []float64{310, 1150, 2300, 3900} {
			v += 0.3 * math.Sin(2*math.Pi*hz*tone*t) * math.Exp(-t*(90+hz/12))
		}
		x[i] = float32(v)
	}
	return x
}

// babble is a dozen talkers across a room, made by playing long prompts at different speeds.
func babble(length int, random *rand.Rand) []float32 {
	x := make([]float32, length)
	for _, prompt := range []string{"demo-instruct", "demo-congrats", "priv-callee-options"} {
		for _, speed := range []float64{0.88, 1, 1.18, 1.35} {
			talker := decode(italian+prompt+".g722", fmt.Sprintf("asetrate=%d", int(16000*speed)))
			setLevel(talker, 0)
			add(x, append(talker[random.IntN(len(talker)):], talker...), 0.6+0.4*random.Float64())
		}
	}
	return filter(x, "lowpass=3500:p=1,"+roomEchoes)[:length]
}

// music is a loop, as heard from a small loudspeaker in the room.
func music(length int, _ *rand.Rand) []float32 {
	loop := decode(samples+"loop_garzul.flac", "highpass=160")
	return filter(append(loop, loop...), roomEchoes)[:length]
}

// talker is a colleague across the room, who starts just after the voice and outlasts it, over a faint fan.
func talker(length int, random *rand.Rand) []float32 {
	const start = (leadSeconds + 1.2) * rate
	x := setLevel(fan(length, random), -26)
	colleague := decode(italian+"demo-congrats.g722", "lowpass=4500:p=1")[:length]
	add(x[start:], setLevel(acrossTheRoom(colleague, random), 0), 1)
	return x
}

// acrossTheRoom adds half a second of dense reverberation, 4 dB stronger than the direct sound.
func acrossTheRoom(direct []float32, random *rand.Rand) []float32 {
	tail := make([]float32, len(direct))
	for range 1000 {
		delay := rate/200 + random.IntN(rate/2)
		add(tail[delay:], direct, random.NormFloat64()*math.Exp(-14*float64(delay)/rate))
	}
	add(setLevel(tail, 4), setLevel(direct, 0), 1)
	return tail
}

func hiss(length int, random *rand.Rand) []float32 {
	x := make([]float32, length)
	for i := range x {
		x[i] = float32(random.NormFloat64())
	}
	return x
}
