// Package orebit is Orebit's guest interface, for Go compiled with GOOS=wasip1 GOARCH=wasm.
// Orebit's docs/abi.md says what each record, code and import means.
package orebit

import (
	"fmt"
	"unsafe"
)

//go:wasmimport orebit_v2 submit
func hostSubmit(queue Queue, nodes unsafe.Pointer, size int32) Rejection

//go:wasmimport orebit_v2 clear
func hostClear(queue Queue) Rejection

//go:wasmimport orebit_v2 observe
func hostObserve(out unsafe.Pointer, capacity int32) int32

//go:wasmimport orebit_v2 read
func hostRead(document Document, out unsafe.Pointer, capacity int32) int32

//go:wasmimport orebit_v2 query
func hostQuery(query, out unsafe.Pointer, capacity int32) int32

//go:wasmimport orebit_v2 native
func hostNative(name string, args unsafe.Pointer, size int32) int32

//go:wasmimport orebit_v2 reply
func hostReply(bytes unsafe.Pointer, size int32)

//go:wasmimport orebit_v2 log
func hostLog(text string)

//go:wasmimport orebit_v2 draw
func hostDraw(drawings unsafe.Pointer, size int32)

//go:wasmimport orebit_v2 fuel_left
func hostFuelLeft() int64

//go:wasmimport orebit_v2 panic
func hostPanic(message string)

//go:wasmimport orebit_v2 refuse
func hostRefuse(message string)

func (r Rejection) Error() string {
	return fmt.Sprintf("the host refused with rejection %d", int32(r))
}

func (r Rejection) orNil() error {
	if r == 0 {
		return nil
	}
	return r
}

// Submit queues one command. An error is a Rejection.
func Submit(queue Queue, nodes ...Node) error {
	bytes := bytesOf(nodes)
	return hostSubmit(queue, start(bytes), int32(len(bytes))).orNil()
}

// Bundle makes one command of orders that are a node each. The tick queue gives up one command a
// tick, so a fleet's orders go in one bundle.
func Bundle(orders []Node) []Node {
	return append([]Node{{Op: OpBundle, Value: int32(len(orders))}}, orders...)
}

// Clear empties a queue. An error is a Rejection.
func Clear(queue Queue) error {
	return hostClear(queue).orNil()
}

// Read gives a document, if there is one.
func Read(document Document) ([]byte, bool) {
	return fill(nil, func(out unsafe.Pointer, capacity int32) int32 {
		return hostRead(document, out, capacity)
	})
}

// Rules gives the level's rules. A number with no record has its default.
func Rules() []Rule {
	bytes, _ := Read(DocumentRules)
	return Records[Rule](bytes)
}

// Query answers a level's question, in bytes for Records. A bot gets no answer.
func Query(query QueryRecord) ([]byte, bool) {
	return fill(nil, func(out unsafe.Pointer, capacity int32) int32 {
		return hostQuery(unsafe.Pointer(&query), out, capacity)
	})
}

// Native calls one of the host's native functions. If that fails, the result is a VariantError.
func Native(name string, args ...Variant) Variant {
	bytes := encodeVariants(args)
	hostNative(name, start(bytes), int32(len(bytes)))
	return ReadVariants(DocumentResult)[0]
}

// Reply answers a level's `levels`, `configure` or `call`.
func Reply(bytes []byte) {
	hostReply(start(bytes), int32(len(bytes)))
}

// Log adds a line to the log, for less fuel than fmt.Println.
func Log(line string) {
	hostLog(line)
}

// Draw adds a drawing. Only a ShapeLabel has text.
func Draw(drawing Drawing, text string) {
	text = text[:min(len(text), 1<<16-1)]
	drawing.TextLen = uint16(len(text))
	bytes := appendWithText(nil, drawing, text)
	hostDraw(start(bytes), int32(len(bytes)))
}

// FuelLeft gives the budget less the fuel burned, which is negative once the call is late.
func FuelLeft() int64 {
	return hostFuelLeft()
}

// Panic ends the call as a fault with this message.
func Panic(message string) {
	hostPanic(message)
}

// Refuse is Panic, but blames the user's settings or parameters.
func Refuse(message string) {
	hostRefuse(message)
}
