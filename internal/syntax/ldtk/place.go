package ldtk

import (
	"bytes"
	"strconv"
)

// Place is where something states its id. Without one, as in old projects, it has the place of what holds it.
type Place struct {
	File   string // the level file, or empty for the project file
	Offset int
}

// places finds things in one file by their ids, since package json tells no offsets.
type places struct {
	file    string
	offsets map[string]int
}

func placesIn(file string, source []byte) places {
	p := places{file, map[string]int{}}
	for _, key := range []string{`"iid"`, `"uid"`} {
		for at := 0; ; at += len(key) {
			i := bytes.Index(source[at:], []byte(key))
			if i < 0 {
				break
			}
			at += i
			id := bytes.TrimLeft(source[at+len(key):min(len(source), at+64)], ": \t\r\n\"")
			if end := bytes.IndexAny(id, "\",} \r\n"); end > 0 {
				p.offsets[string(id[:end])] = at
			}
		}
	}
	return p
}

func (p places) of(id string, holder Place) Place {
	if offset, ok := p.offsets[id]; ok {
		return Place{p.file, offset}
	}
	return holder
}

func (p places) ofNumber(id int) Place { return p.of(strconv.Itoa(id), Place{}) }
