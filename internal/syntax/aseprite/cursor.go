package aseprite

import (
	"encoding/binary"
	"fmt"
)

// A cursor reads little-endian values from one part of the file. After a fault it gives zeros,
// so that a run of reads needs one test at its end.
type cursor struct {
	file    []byte
	at, end int
	what    string // the part, for messages
	err     *error // the first fault, which all cursors of a file share
}

func (c *cursor) ok() bool { return *c.err == nil }

func (c *cursor) fail(offset int, format string, args ...any) {
	if c.ok() {
		*c.err = &Error{offset, fmt.Sprintf(format, args...)}
	}
}

// take returns the next n bytes, or nil when there are fewer.
func (c *cursor) take(n int64) []byte {
	if left := c.end - c.at; n > int64(left) {
		c.fail(c.at, "%s is cut off: %d more bytes are needed, and %d are left", c.what, n, left)
	}
	if !c.ok() {
		return nil
	}
	c.at += int(n)
	return c.file[c.at-int(n) : c.at]
}

// part reads the size that a frame or a chunk starts with, and returns a cursor over the rest of it.
func (c *cursor) part(what string, least uint32) *cursor {
	start := c.at
	size := c.dword()
	if size < least {
		c.fail(start, "%s states a size of %d bytes, which is less than its own header", what, size)
	} else if left := c.end - start; int64(size) > int64(left) {
		c.fail(start, "%s is cut off: it states %d bytes, and %d are left", what, size, left)
	}
	from := c.at
	c.take(int64(size) - 4)
	return &cursor{c.file, from, c.at, what, c.err}
}

func (c *cursor) number(size int64) uint32 {
	var b [4]byte
	copy(b[:], c.take(size))
	return binary.LittleEndian.Uint32(b[:])
}

func (c *cursor) byte() byte    { return byte(c.number(1)) }
func (c *cursor) word() int     { return int(c.number(2)) }
func (c *cursor) short() int    { return int(int16(c.number(2))) }
func (c *cursor) dword() uint32 { return c.number(4) }
func (c *cursor) text() string  { return string(c.take(int64(c.word()))) }
func (c *cursor) rest() []byte  { return c.take(int64(c.end - c.at)) }
