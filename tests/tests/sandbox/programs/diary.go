// Uses Go's start-up, its collector, a goroutine that sleeps, its maps' order and its random numbers.
package main

import (
	"encoding/json"
	"fmt"
	"math/rand"
	"time"
)

var (
	name    = fmt.Sprint("made before ", "the first call")
	visits  int
	garbage []byte
)

//go:wasmexport tick
func tick() {
	visits++
	garbage = make([]byte, 1<<20)
	start, slept := time.Now(), make(chan bool)
	go func() {
		time.Sleep(time.Minute)
		slept <- true
	}()
	<-slept
	var order []int
	for key := range map[int]bool{1: true, 2: true, 3: true, 4: true} {
		order = append(order, key)
	}
	listed, _ := json.Marshal(order)
	fmt.Printf("%s: %d drew %d and %s, and slept %v\n", name, visits, rand.Int(), listed, time.Since(start).Round(time.Second))
}

func main() {}
