package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD_PARTY_NOTICES.txt"

// A linked package, as go list describes it.
type linked struct {
	ImportPath, Dir, Root string
	Standard              bool
	EmbedFiles            []string
	Module                struct {
		Path, Version, Dir string
		Main               bool
	}
}

var (
	noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|patents|ofl)([-_][\w.-]+|\.txt|\.md)?$`)
	fontName   = regexp.MustCompile(`(?i)\.(ttf|otf|ttc|woff2?)$`)
)

// The Go fonts are compiled into packages below this one, and their licence lies to the side.
const goFonts, goFontsLicence = "golang.org/x/image/font/gofont/", "font/gofont/ttfs/README"

// collectNotices returns the licence texts of all that is linked into a program, and fails if something has none.
func collectNotices(dir string, env []string, program string) ([]byte, error) {
	listing, err := output(dir, env, "go", "list", "-deps", "-json=ImportPath,Dir,Root,Standard,EmbedFiles,Module", program)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{} // by title
	for decoder := json.NewDecoder(strings.NewReader(listing)); decoder.More(); {
		var p linked
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if err := p.addNotices(paths); err != nil {
			return nil, err
		}
	}
	return joinNotices(paths)
}

// packageNotices does the same for the npm packages that the project installed in a folder needs at run time.
func packageNotices(dir string) ([]byte, error) {
	listing, err := output(dir, nil, "npm", "query", ":root .prod")
	if err != nil {
		return nil, err
	}
	var packages []struct{ Name, Version, Path string }
	if err := json.Unmarshal([]byte(listing), &packages); err != nil {
		return nil, err
	}
	paths := map[string]string{}
	for _, p := range packages {
		names := noticesIn(p.Path)
		if len(names) == 0 {
			return nil, fmt.Errorf("no licence file for %s in %s", p.Name, p.Path)
		}
		for _, name := range names {
			paths[p.Name+" "+p.Version+": "+filepath.Base(name)] = name
		}
	}
	return joinNotices(paths)
}

// noticesIn returns the paths of the licence files in a folder.
func noticesIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // an unreadable folder has no notice, which is reported
	for _, entry := range entries {
		if noticeName.MatchString(entry.Name()) && !entry.IsDir() && filepath.Ext(entry.Name()) != ".go" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// joinNotices makes one text of files, which are given by title.
func joinNotices(paths map[string]string) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString("refold contains the following work of others, under these terms.\n")
	for _, title := range slices.Sorted(maps.Keys(paths)) {
		text, err := os.ReadFile(paths[title])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&out, "\n%[1]s\n%[2]s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), title, bytes.TrimSpace(text))
	}
	return out.Bytes(), nil
}

func (p linked) addNotices(paths map[string]string) error {
	owner, root := strings.TrimSpace(p.Module.Path+" "+p.Module.Version), p.Module.Dir
	if p.Standard {
		owner, root = "Go", p.Root
	}
	add := func(folder string) (found bool) {
		for _, name := range noticesIn(folder) {
			paths[owner+": "+filepath.ToSlash(name[len(root)+1:])], found = name, true
		}
		return found
	}
	for _, name := range p.EmbedFiles {
		if fontName.MatchString(name) && !add(filepath.Join(p.Dir, path.Dir(name))) {
			return fmt.Errorf("%s embeds the font %s, which has no licence beside it", p.ImportPath, name)
		}
	}
	if strings.HasPrefix(p.ImportPath, goFonts) {
		paths[owner+": the Go fonts"] = filepath.Join(root, goFontsLicence)
	}
	// A package may have terms of its own, or lie in a folder that has.
	found := p.Module.Main
	for folder := p.Dir; !p.Module.Main && root != "" && len(folder) >= len(root); folder = filepath.Dir(folder) {
		found = add(folder) || found
	}
	if !found {
		return fmt.Errorf("no licence file for %s in %s", p.ImportPath, root)
	}
	return nil
}
