// Schemagen compiles the schema's source files into the static tables of package schema.
//
// Usage:
//
//	schemagen SOURCE_DIR OUTPUT_FILE
//
// The README in internal/schema/source describes the format.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: schemagen SOURCE_DIR OUTPUT_FILE")
		os.Exit(2)
	}
	code, err := compile(os.DirFS(os.Args[1]), os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], code, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// compile returns the Go source for the .schema files of dir, which errors call dirName.
func compile(dir fs.FS, dirName string) ([]byte, error) {
	names, err := fs.Glob(dir, "*.schema")
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: no .schema files", dirName)
	}
	s := newSchema()
	for _, name := range names {
		text, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		s.parse(filepath.Join(dirName, name), string(text))
	}
	// A line that did not parse would cause false errors wherever its name is used.
	if err := s.err(); err != nil {
		return nil, err
	}
	if s.version == "" {
		return nil, fmt.Errorf("%s: no file has a defold line with the version", dirName)
	}
	s.resolve()
	if err := s.err(); err != nil {
		return nil, err
	}
	return s.emit()
}
