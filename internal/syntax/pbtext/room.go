package pbtext

import "sync"

// A Room is memory that serves one short-lived tree after another. It stays in the processor's cache,
// and leaves no garbage. A nil Room gives every tree memory of its own.
type Room struct {
	nodes   []node
	decoded []byte
}

var rooms = sync.Pool{New: func() any { return new(Room) }}

// WithRoom lends a Room. Nothing that was parsed in it may be used after the call.
func WithRoom(use func(*Room)) {
	r, _ := rooms.Get().(*Room)
	use(r)
	clear(r.nodes)
	r.nodes, r.decoded = r.nodes[:0], r.decoded[:0]
	rooms.Put(r)
}

func (r *Room) forNodes(count int) []node {
	if r == nil {
		return make([]node, 0, count)
	}
	return take(&r.nodes, count)
}

func (r *Room) forText(size int) []byte {
	if r == nil {
		return make([]byte, 0, size)
	}
	return take(&r.decoded, size)
}

// take returns an empty slice with that capacity, from behind the length of spare.
func take[T any](spare *[]T, count int) []T {
	const most = 1 << 17 // a huge file's memory is not kept
	start := len(*spare)
	if start+count > most {
		return make([]T, 0, count)
	} else if start+count > cap(*spare) {
		*spare = make([]T, start, 2*(start+count)) // what was taken stays where it is
	}
	*spare = (*spare)[:start+count]
	return (*spare)[start:start:len(*spare)]
}
