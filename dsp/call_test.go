package dsp_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// These tests hold the default engine to what happens in the course of a call, with no capture.

func cleanCall(t *testing.T, x sound.Sound) sound.Sound {
	return clean(t, dsp.Config{SampleRate: rate}, x)
}

func TestNoiseThatStartsAfterTalkIsRemoved(t *testing.T) {
	noises := recordedNoises()
	noises["pink noise"], noises["babble"] = room, babble()
	for name, noise := range noises {
		out := cleanCall(t, slices.Concat(voice, slices.Repeat(noise.At(-32), 3)))
		atLeast(t, name+", removed from 5 to 15 s on", -32-between(out, 10, 20).Level(), 12)
	}
}

func TestKeysAndDoorsAreRemovedWhileNobodyTalks(t *testing.T) {
	for name, noise := range map[string]sound.Sound{"keys": knocks(2500, 0.03, 0.15), "a door": knocks(150, 0.3, 1.5)} {
		x := inRoom(noise.At(-36), -70)
		unless(name == "a door")(t, name, x.Level()-cleanCall(t, x).Level(), 20)
		shortOf(t, name+", after talk", x.Level()-cleanCall(t, slices.Concat(voice, x))[len(voice):].Level(), 20)
	}
}

func TestNoiseIsRemovedHoweverItBegins(t *testing.T) {
	fading := slices.Clone(room)
	for i := range rate / 5 {
		fading[i] *= float32(i) / (rate / 5)
	}
	for name, x := range map[string]sound.Sound{
		"at once": room, "fading in": fading, "after silence": slices.Concat(silence(0.3), room), "after a hush": slices.Concat(capture.At(-80), room),
	} {
		atLeast(t, name, room.Level()-cleanCall(t, x)[len(x)-9*rate/2:].Level(), 30)
	}
}

func TestStartingMidWordKeepsTheWord(t *testing.T) {
	worst := 0.0
	for at := 1.0; at < 13; at += 0.61 {
		for _, talk := range []sound.Sound{between(man, at, at+0.5), between(woman, at, at+0.5)} {
			if talk.Level() > -32 {
				worst = min(worst, kept(cleanCall(t, talk), talk), kept(cleanCall(t, inRoom(talk, -40)), talk))
			}
		}
	}
	atLeast(t, "kept of the worst first half second", worst, -6)
}

func TestASoftVoiceAfterALoudSoundIsKept(t *testing.T) {
	soft := voice.At(-53)
	for name, before := range map[string]sound.Sound{
		"a loud talker": between(man, 0, 4).At(-18), "a broken sample": slices.Concat(soft[:2*rate], sound.Sound{32768}),
	} {
		out := cleanCall(t, inRoom(slices.Concat(silence(1), before, silence(0.3), soft), -73))
		atLeast(t, "kept after "+name, kept(out[len(out)-4*rate:], soft[rate:]), -1)
	}
}

func TestRumbleUnderAShortPhraseIsRemoved(t *testing.T) {
	phrase := slices.Concat(silence(0.4), voice[:3*rate])
	for name, low := range map[string]sound.Sound{
		"rumble":    room.Filtered(rate, rate, func(hz float64) float64 { return 1 / (1 + math.Pow(hz/30, 4)) }),
		"an offset": slices.Repeat(sound.Sound{1}, len(phrase)),
	} {
		atLeast(t, name, cleanCall(t, inRoom(phrase.Plus(low.At(-24)), -56)).SNR(phrase), 18)
	}
}

func TestAReverberantVoiceComesOutBetter(t *testing.T) {
	far := slices.Concat(silence(1), reverberant(between(man, 0, 6), 8).At(-24))
	for _, dB := range []float64{-30, -42} {
		x := inRoom(far, dB)
		atLeast(t, "SNR gained over noise at "+strconv.Itoa(int(dB)), cleanCall(t, x).SNR(far)-x.SNR(far), 0)
	}
}

func TestTrebleNoiseUnderSpeechIsRemoved(t *testing.T) {
	const full = 48000
	speech := slices.Concat(make(sound.Sound, full), sound.Voice(full))
	top := func(s sound.Sound) sound.Sound {
		return s.Filtered(full, full, func(hz float64) float64 { return min(max((hz-8300)/500, 0), 1) })
	}
	jingle, whine := top(sound.White(5, len(speech))), make(sound.Sound, len(speech))
	for i := range whine {
		whine[i] = float32(math.Sin(2 * math.Pi * 12300 * float64(i) / full))
		jingle[i] *= float32(max(math.Sin(30*float64(i)/full)-0.7, 0))
	}
	for name, noise := range map[string]sound.Sound{"jingling": jingle.At(-41), "a whine": whine.At(-41)} {
		out := clean(t, dsp.Config{SampleRate: full}, speech.Plus(noise).Plus(sound.Pink(1, full, 6).At(-66)))
		atLeast(t, name, noise.Level()-top(out)[full:].Level(), 8)
	}
}

func TestRealRecordingsHoldTheirFloors(t *testing.T) {
	floors := map[string]float64{"printer": 8.5, "tabla": 14, "guitar": 10}
	for name, noise := range recordedNoises() {
		for who, talk := range map[string]sound.Sound{"a man": man[:5*rate], "a woman": woman[:5*rate]} {
			check := unless(name == "tabla" && who == "a woman" || name == "printer" && who == "a man")
			check(t, "SNR of "+who+" at 5 dB over the "+name, cleanCall(t, talk.Plus(noise.At(talk.Level()-5))).SNR(talk), floors[name])
		}
	}
}

func TestALongCallEndsAsWellAsItBegan(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays ten minutes")
	}
	noises, talk := recordedNoises(), slices.Concat(silence(5), man[:10*rate], silence(10), woman[:5*rate].At(-32))
	round := talk.Plus(slices.Concat(room, noises["printer"].At(-32), babble().At(-36), knocks(2500, 0.03, 0.15).At(-34), noises["tabla"].At(-34), room.At(-42)))
	d := start(t, dsp.Config{SampleRate: rate})
	first, last := finish(d, round).SNR(talk), 0.0
	for range 19 {
		last = finish(d, round).SNR(talk)
	}
	atLeast(t, "the last round's SNR over the first's", last-first, -0.5)
}
