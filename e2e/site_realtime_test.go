package e2e

import (
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// BenchmarkSitePictures counts the underruns of the page's live microphone, with its pictures drawn
// and with them left out, in turns of five seconds.
func BenchmarkSitePictures(b *testing.B) {
	v := visitSite(b, liveOptions(b))
	v.click("microphone")
	v.click("#microphone")
	v.click("#monitor")
	report(b, harness.Must[map[string]float64](b, v.page, `async (seconds) => {
		const figures = { 'underruns': 0, 'underruns-without-pictures': 0, 'drawing-ms/s': 0 };
		let drawing = true;
		for (const name of ['drawLive', 'drawBases']) {
			const draw = stillroomView[name];
			stillroomView[name] = (...args) => {
				const start = performance.now();
				if (drawing) draw(...args);
				figures['drawing-ms/s'] += (performance.now() - start) / seconds;
			};
		}
		for (let turn = 0; turn < (2 * seconds) / 5; turn++) {
			drawing = turn % 2 === 0;
			const before = context.playbackStats.underrunEvents;
			await new Promise((done) => setTimeout(done, 5000));
			figures[drawing ? 'underruns' : 'underruns-without-pictures'] += context.playbackStats.underrunEvents - before;
		}
		return figures;
	}`, *seconds))
}
