package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// A .glb starts with "glTF", a version and its length, then the length and type of the JSON chunk.
const (
	totalLengthAt = 8
	jsonLengthAt  = 12
	headerSize    = 20
)

func isBinary(start []byte) bool { return len(start) >= headerSize && string(start[:4]) == "glTF" }

func jsonLength(header []byte) int64 { return int64(binary.LittleEndian.Uint32(header[jsonLengthAt:])) }

// jsonOf returns a model's JSON, and where in the file it starts.
func jsonOf(r io.Reader) (content []byte, offset int, err error) {
	start, err := io.ReadAll(io.LimitReader(r, headerSize))
	if err != nil {
		return nil, 0, err
	}
	if isBinary(start) {
		if content, err = io.ReadAll(io.LimitReader(r, jsonLength(start))); err == nil && int64(len(content)) < jsonLength(start) {
			err = errors.New("it is cut off")
		}
		return content, headerSize, err
	}
	offset = text.BOMLength(start)
	content, err = io.ReadAll(io.MultiReader(bytes.NewReader(start[offset:]), r))
	return content, offset, err
}

// Apply makes splices at the URIs of a model that Read accepts. In a .glb, the lengths and the padding follow.
func Apply(content []byte, splices []text.Splice) ([]byte, error) {
	edited, err := text.Apply(content, splices)
	if err != nil || !isBinary(content) {
		return edited, err
	}
	end := headerSize + int(jsonLength(content)) + len(edited) - len(content)
	head := bytes.TrimRight(edited[:end], " \x00")
	padding := bytes.Repeat([]byte(" "), -len(head)&3)
	edited = slices.Concat(head, padding, edited[end:])
	binary.LittleEndian.PutUint32(edited[totalLengthAt:], uint32(len(edited)))
	binary.LittleEndian.PutUint32(edited[jsonLengthAt:], uint32(len(head)+len(padding)-headerSize))
	return edited, nil
}
