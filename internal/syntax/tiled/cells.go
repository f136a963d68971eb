package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
)

// This file reads the cells of tile layers.

func (r *reader) chunks(layer *element, m *Map) (chunks []Chunk) {
	data := layer.child("data")
	parts := data.all("chunk")
	if data == nil || len(parts) == 0 && m.infinite && len(bytes.TrimSpace(data.text)) == 0 {
		return nil
	}
	if len(parts) == 0 {
		parts = []*element{{Place: data.Place, attributes: layer.attributes, text: data.text}}
	}
	for _, part := range parts {
		across, down := MaxCoordinate/m.TileWidth, MaxCoordinate/m.TileHeight
		chunk := Chunk{X: r.whole(part, "x", -across, across), Y: r.whole(part, "y", -down, down), Width: r.whole(part, "width", 0, across)}
		count := int64(chunk.Width) * int64(r.whole(part, "height", 0, down))
		if r.cells += int(min(count, MaxCells+1)); r.cells > MaxCells {
			r.failAt(part.Place, "the map's layers have more than %d cells together, the most that refold reads", MaxCells)
		}
		if r.err != nil {
			return nil
		}
		var err error
		switch encoding := data.get("encoding", "csv"); encoding {
		case "csv", "":
			chunk.Cells, err = readCSV(part.text, int(count))
		case "base64":
			chunk.Cells, err = r.unpack.cells(part.text, data.get("compression", ""), int(count))
		default:
			err = fmt.Errorf("the encoding %.40q is not one of Tiled's", encoding)
		}
		if err == nil && len(chunk.Cells) < int(count) {
			err = fmt.Errorf("there are %d cells, and its size calls for %d", len(chunk.Cells), count)
		} else if err == nil && len(chunk.Cells) > int(count) {
			err = fmt.Errorf("there are more cells than the %d that its size calls for", count)
		}
		if err != nil {
			r.failAt(part.Place, "the layer %q cannot be read: %v", layer.get("name", ""), err)
		}
		chunks = append(chunks, chunk)
	}
	return chunks
}

// readCSV stops at one cell more than there should be.
func readCSV(text []byte, count int) ([]uint32, error) {
	cells := make([]uint32, 0, min(count, len(text)/2+1))
	for word := range bytes.SplitSeq(bytes.TrimRight(text, ", \t\r\n"), []byte(",")) {
		word = bytes.TrimSpace(word)
		if len(cells) > count || len(word) == 0 && len(bytes.TrimSpace(text)) == 0 {
			break
		}
		number, valid := uint64(0), len(word) > 0
		for _, digit := range word {
			number = 10*number + uint64(digit-'0')
			valid = valid && digit-'0' < 10 && number <= math.MaxUint32
		}
		if !valid {
			return nil, fmt.Errorf("cell %d is %.20q, which is not a tile's number", len(cells)+1, word)
		}
		cells = append(cells, uint32(number))
	}
	return cells, nil
}

// An unpacker keeps its Zstandard decoder, which is dear to make for each of thousands of chunks.
type unpacker struct{ zstd *zstd.Decoder }

func (u *unpacker) open(packed io.Reader, compression string) (unpacked io.Reader, err error) {
	switch compression {
	case "":
		return packed, nil
	case "zlib":
		return zlib.NewReader(packed)
	case "gzip":
		return gzip.NewReader(packed)
	case "zstd":
		if u.zstd == nil { // With one thread it starts no goroutine, and so need not be closed.
			u.zstd, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<27))
			return u.zstd, err
		}
		return u.zstd, u.zstd.Reset(packed)
	}
	return nil, fmt.Errorf("%.40q is not one of Tiled's compressions", compression)
}

// cells unpacks no more than one cell beyond those that there should be.
func (u *unpacker) cells(text []byte, compression string, count int) ([]uint32, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, errors.New("its data is not base64, or is cut short")
	}
	var raw []byte
	unpacked, err := u.open(bytes.NewReader(packed), compression)
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(unpacked, 4*int64(count+1)))
	}
	if err != nil {
		return nil, fmt.Errorf("its data is damaged or cut short (%w)", err)
	}
	if len(raw)%4 != 0 {
		return nil, errors.New("its data ends in the middle of a cell")
	}
	cells := make([]uint32, len(raw)/4)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return cells, nil
}
