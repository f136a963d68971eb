package sound

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestInspectWAV(t *testing.T) {
	const riff, data, odd = "RIFF\x00\x00\x00\x00WAVE", "data\x02\x00\x00\x00ab", "JUNK\x03\x00\x00\x00abc\x00"
	format := func(tag, bits byte) string {
		return "fmt \x10\x00\x00\x00" + string([]byte{tag, 0, 14: bits, 0})
	}
	for content, want := range map[string]string{
		riff + format(1, 16) + data:            "<nil>",
		riff + odd + format(1, 8) + odd + data: "<nil>",
		riff + format(0x11, 4) + data:          "<nil>",
		riff + format(1, 24) + data:            "in PCM of 24 bits",
		riff + format(3, 32) + data:            "in floating point of 32 bits",
		riff + format(2, 4) + data:             "in format 0x2 of 4 bits",
		riff + format(1, 16) + odd:             "no data chunk",
		riff + format(1, 16)[:20]:              "no fmt chunk",
		riff + data:                            "no fmt chunk",
		"OggS, under another name":             "not a WAV file",
	} {
		if got := fmt.Sprint(InspectWAV(io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))))); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}
