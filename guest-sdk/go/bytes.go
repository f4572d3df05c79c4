package orebit

import "unsafe"

// Records reads bytes from the host as a list of one of this package's records, without copying.
func Records[T any](bytes []byte) []T {
	var record T
	return unsafe.Slice((*T)(start(bytes)), len(bytes)/int(unsafe.Sizeof(record)))
}

// take cuts some records off the front of the bytes.
func take[T any](bytes *[]byte, count uint32) []T {
	records := Records[T](*bytes)[:count:count]
	*bytes = (*bytes)[len(bytesOf(records)):]
	return records
}

func bytesOf[T any](records []T) []byte {
	return unsafe.Slice((*byte)(start(records)), len(records)*int(unsafe.Sizeof(records[0])))
}

func start[T any](items []T) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(items))
}

// padded gives the bytes that a text takes after a drawing or a variant.
func padded(length int) int {
	return (length + 15) / 16 * 16
}

func appendWithText[T any](bytes []byte, record T, text string) []byte {
	bytes = append(bytes, bytesOf([]T{record})...)
	bytes = append(bytes, text...)
	return append(bytes, make([]byte, padded(len(text))-len(text))...)
}

// fill calls an import that gives the length that it needs, and copies only if that fits.
func fill(buffer []byte, copyOut func(out unsafe.Pointer, capacity int32) int32) ([]byte, bool) {
	for {
		length := int(copyOut(start(buffer), int32(cap(buffer))))
		if length < 0 {
			return nil, false
		}
		if length <= cap(buffer) {
			return buffer[:length], true
		}
		// Words, so that it is aligned for any record.
		buffer = bytesOf(make([]uint64, (length+length/4+7)/8))
	}
}
