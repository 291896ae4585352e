// Make prints the path of each named recording, and makes those that are missing.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/stillroom-audio/stillroom/eval/recordings"
)

func main() {
	log.SetFlags(0)
	for _, name := range os.Args[1:] {
		path, err := recordings.Path(name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path)
	}
}
