package snapshot

import (
	"archive/zip"
	"bytes"
	"io"
	"sync"
	"sync/atomic"
)

// Source is one version of a file's bytes, with what has been worked out from those bytes alone.
type Source struct {
	path   string    // on the disk, or
	packed *zip.File // in an archive

	once  sync.Once
	read  atomic.Bool
	bytes []byte
	err   error

	mutex sync.Mutex
	memo  []remembered // few, so a list is cheaper than a map
}

type remembered struct{ key, value any }

// Of returns the source of bytes that are at hand. The caller must not change them.
func Of(content []byte) *Source {
	s := &Source{bytes: content}
	s.once.Do(func() { s.read.Store(true) })
	return s
}

// Packed returns the source of a file in a zip archive.
func Packed(entry *zip.File) *Source { return &Source{packed: entry} }

func (s *Source) open() (contents, error) {
	if s.packed == nil {
		return openOrdinary(s.path)
	}
	reader, err := s.packed.Open() // its size can be trusted, as package zip fails rather than unpack more
	return contents{reader, s.packed.UncompressedSize64}, err
}

// Bytes returns the contents, which the caller must not change.
func (s *Source) Bytes() ([]byte, error) {
	s.once.Do(func() {
		s.bytes, s.err = readContents(s.open())
		s.read.Store(true)
	})
	return s.bytes, s.err
}

// Reader streams the contents without keeping them, for when only their start is needed.
func (s *Source) Reader() (io.ReadCloser, error) {
	if !s.read.Load() {
		if reader, err := s.open(); err == nil {
			return reader, nil
		}
	}
	content, err := s.Bytes()
	return io.NopCloser(bytes.NewReader(content)), err
}

// Sample lends the contents for reading at any offset, so that a large file can be judged by a few of its bytes.
// It returns what look does, or why the file cannot be opened.
func (s *Source) Sample(look func(*io.SectionReader) error) error {
	if !s.read.Load() && s.packed == nil {
		if opened, err := s.open(); err == nil {
			defer opened.Close()
			return look(io.NewSectionReader(opened.ReadCloser.(io.ReaderAt), 0, int64(opened.size)))
		}
	}
	content, err := s.Bytes()
	if err != nil {
		return err
	}
	return look(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
}

// Memo works a value out once for a source, and shares it with every snapshot that has that source.
// The value must follow from the bytes and the key alone, and nobody may change it. Give each use a key type of its own.
func Memo[Key comparable, T any](s *Source, key Key, compute func() T) T {
	s.mutex.Lock()
	var value func() T
	for _, r := range s.memo {
		if other, sameType := r.key.(Key); sameType && other == key {
			value = r.value.(func() T)
		}
	}
	if value == nil {
		value = sync.OnceValue(compute)
		s.memo = append(s.memo, remembered{key, value})
	}
	s.mutex.Unlock()
	return value()
}

// Shed frees all that Memo has kept. It is worked out again if needed.
func (s *Source) Shed() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.memo = nil
}
