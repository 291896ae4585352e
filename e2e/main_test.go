// Package e2e tests the built product in real browsers. Run ./build.sh first.
package e2e

import (
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestMain(m *testing.M) {
	harness.Isolate()
	m.Run()
}
