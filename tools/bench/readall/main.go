// Command readall walks a folder and reads the files that have one of some extensions: the least that checking them could cost.
package main

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	wanted := map[string]bool{}
	for _, extension := range os.Args[2:] {
		wanted[extension] = true
	}
	err := filepath.WalkDir(os.Args[1], func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && path != os.Args[1]:
			return filepath.SkipDir
		case entry.Type().IsRegular() && wanted[filepath.Ext(path)]:
			_, err = os.ReadFile(path)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}
