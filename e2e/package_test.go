package e2e

import (
	"os/exec"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestLibrarySize(t *testing.T) {
	t.Parallel()
	packed, err := exec.Command("gzip", "--recursive", "--stdout", harness.Path("dist", "lib")).Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("dist/lib is %d kB gzipped", len(packed)/1000)
	if len(packed) > 1000e3 {
		t.Error("want at most 1000 kB")
	}
}

func TestImportOnAServer(t *testing.T) {
	t.Parallel()
	node := exec.Command("node", "--input-type=module", "--eval", `
		import { isSupported, preload } from 'stillroom';
		import { stillroomEffect } from 'stillroom/jitsi';
		import { stillroomProcessor } from 'stillroom/livekit';
		console.log([isSupported(), await preload().catch(({ code }) => code), stillroomEffect().tau.value, stillroomProcessor().name].join());`)
	node.Dir = harness.Path()
	if output, err := node.CombinedOutput(); err != nil || string(output) != "false,unsupported,5,stillroom\n" {
		t.Errorf("%v: %s", err, output)
	}
}
