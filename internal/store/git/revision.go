package git

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Commit returns the id of the commit that a revision names.
func (g Folder) Commit(revision string) (string, error) {
	if _, err := g.line("rev-parse", "--git-dir"); err != nil {
		return "", err
	}
	unknown := fmt.Errorf("Git has no commit %q", revision) //nolint:staticcheck // starts with a name
	if revision == "" || strings.ContainsAny(revision[:1], "-^") || strings.ContainsAny(revision, "\x00\n") {
		return "", unknown
	}
	// Two steps, since a suffix would become a part of the text in ":/text".
	id, err := g.line("rev-parse", "--verify", "--quiet", revision)
	if err == nil {
		id, err = g.line("rev-parse", "--verify", "--quiet", id+"^{commit}")
	}
	if _, refused := errors.AsType[*failure](err); refused {
		return "", unknown
	}
	return id, err
}

func records(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}

// Committed returns the id of each file at or under a path in a commit, by its path from the folder.
// A symbolic link has an empty id.
func (g Folder) Committed(commit, path string) (map[string]string, error) {
	out, err := g.run(nil, "ls-tree", "-r", "-z", commit, "--", path)
	files := map[string]string{}
	for _, record := range records(out) {
		about, name, _ := strings.Cut(record, "\t")
		if words := strings.Fields(about); len(words) == 3 && words[1] == "blob" {
			if files[name] = words[2]; words[0] == "120000" {
				files[name] = ""
			}
		}
	}
	return files, err
}

// Working returns the files at or under a path that Git tracks or does not ignore. They need not exist.
func (g Folder) Working(path string) ([]string, error) {
	out, err := g.run(nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", path)
	return records(out), err
}

// Is reports whether the content is that of the file with this id.
func Is(id string, content []byte) bool {
	digest := sha1.New()
	if len(id) == 2*sha256.Size {
		digest = sha256.New()
	}
	fmt.Fprintf(digest, "blob %d\x00", len(content))
	digest.Write(content)
	return hex.EncodeToString(digest.Sum(nil)) == id
}

// Contents reads files by the ids that Committed gave.
func (g Folder) Contents(ids []string) ([][]byte, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	out, err := g.run([]byte(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	contents := make([][]byte, len(ids))
	for i, id := range ids {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(strings.TrimPrefix(string(header), id+" blob "))
		if err != nil || size < 0 || size >= len(rest) {
			return nil, fmt.Errorf("git cannot read the object %s", id)
		}
		contents[i], out = rest[:size:size], rest[size+1:]
	}
	return contents, nil
}

// Sizes returns the length of each object, without reading it.
func (g Folder) Sizes(ids []string) ([]int, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	out, err := g.run([]byte(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch-check=%(objectsize)")
	sizes := make([]int, 0, len(ids))
	for line := range strings.Lines(string(out)) {
		size, _ := strconv.Atoi(strings.TrimSpace(line)) // Contents reports one that is missing
		sizes = append(sizes, size)
	}
	return sizes, err
}
