package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"syscall"
)

// serve offers dir to this machine alone, on the port in PORT or 8080, or on any if that one is taken.
func serve(dir string) error {
	listener, err := net.Listen("tcp", "localhost:"+cmp.Or(os.Getenv("PORT"), "8080"))
	if errors.Is(err, syscall.EADDRINUSE) {
		listener, err = net.Listen("tcp", "localhost:0")
	}
	if err != nil {
		return err
	}
	fmt.Printf("Approx Lab is at http://localhost:%d/\n", listener.Addr().(*net.TCPAddr).Port)
	site := http.FileServer(http.Dir(dir))
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		site.ServeHTTP(w, r)
	}))
}
