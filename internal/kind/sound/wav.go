// Package sound knows which sound files Defold can play.
package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// InspectWAV says why Defold cannot play a WAV file. It reads the headers of its chunks, and no samples.
func InspectWAV(file *io.SectionReader) error {
	var head [24]byte // a chunk's name and length, and the fields of a format
	if n, _ := file.ReadAt(head[:12], 0); n < 12 || string(head[:4]) != "RIFF" || string(head[8:12]) != "WAVE" {
		return errors.New("this is not a WAV file: it does not start with RIFF and WAVE")
	}
	hasFormat, hasData := false, false
	for at := int64(12); !hasFormat || !hasData; {
		n, _ := file.ReadAt(head[:], at)
		switch name := string(head[:4]); {
		case (n < 8 || head[0] == 0) && hasFormat:
			return errors.New("the WAV file has no data chunk")
		case n < 8 || head[0] == 0 || name == "fmt " && n < len(head):
			return errors.New("the WAV file has no fmt chunk")
		case name == "fmt ":
			if err := playable(binary.LittleEndian.Uint16(head[8:]), binary.LittleEndian.Uint16(head[22:])); err != nil {
				return err
			}
			hasFormat = true
		case name == "data":
			hasData = true
		}
		length := int64(binary.LittleEndian.Uint32(head[4:]))
		at += 8 + length + length%2
	}
	return nil
}

func playable(format, bits uint16) error {
	const pcm, float, imaADPCM, extensible = 1, 3, 0x11, 0xfffe
	if format == pcm && (bits == 8 || bits == 16) || format == imaADPCM && bits == 4 {
		return nil
	}
	name, known := map[uint16]string{pcm: "PCM", float: "floating point", imaADPCM: "IMA ADPCM", extensible: "the extensible format"}[format]
	if !known {
		name = fmt.Sprintf("format %#x", format)
	}
	return fmt.Errorf("the sound is in %s of %d bits; Defold plays PCM of 8 or 16 bits, and IMA ADPCM of 4", name, bits)
}
