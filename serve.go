// Serve shows the built site, dist/, to this computer only. Run it with ./build.sh serve.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the port to listen on; a free one is taken if it is in use")
	flag.Parse()

	site, err := os.OpenRoot("dist")
	if err != nil {
		log.Fatalf("%v: run ./build.sh first", err)
	}
	listener, err := listen(*port)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Stillroom is at http://%s/\n", listener.Addr())
	server := http.Server{Handler: handler(site), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

// listen prefers a fixed port, since the browser keeps saved rooms and the
// microphone permission for each port apart.
func listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if errors.Is(err, syscall.EADDRINUSE) {
		return net.Listen("tcp", "127.0.0.1:0")
	}
	return listener, err
}

func handler(site *os.Root) http.Handler {
	files := http.FileServerFS(site.FS())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // a reload shows the latest build
		files.ServeHTTP(w, r)
	})
}
