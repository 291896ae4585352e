package main

import (
	"os"
	"testing"
)

func TestCommittedAssemblyIsCurrent(t *testing.T) {
	for name, want := range files() {
		got, err := os.ReadFile("../" + name)
		if err != nil || string(got) != want {
			t.Errorf("%s is out of date (%v): run go generate ./internal/vec", name, err)
		}
	}
}
