package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
)

const endChunkSize = 12 // of a PNG file's last chunk, IEND

// Sign returns a PNG file with a text chunk which says that refold drew it.
func Sign(png []byte) []byte {
	end := len(png) - endChunkSize
	return slices.Concat(png[:end], signature(png[:end]), png[end:])
}

// IsSigned reports whether a file is as Sign left it. The signature holds a checksum,
// since a paint program may keep text chunks when it saves someone's work over the picture.
func IsSigned(content []byte) bool {
	start := len(content) - endChunkSize - len(signature(nil))
	return start > 0 && bytes.HasPrefix(content[start:], signature(content[:start]))
}

func signature(before []byte) []byte {
	const kind = "tEXt"
	body := fmt.Appendf([]byte(kind), "Software\x00refold %08x", crc32.ChecksumIEEE(before))
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-len(kind))), body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}
