// Command release builds refold's archives, its VS Code extension and their checksums:
//
//	go -C tools run ./release v1.2.3
//
// The same commit and Go release give the same bytes, on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64," + extensionTarget

func main() {
	out := flag.String("o", "dist", "the `folder` for the archives, from the repository's root")
	targets := flag.String("targets", allTargets, "what to build for")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go -C tools run ./release [flags] VERSION")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	r, err := newRelease(".", flag.Arg(0))
	if err == nil {
		err = r.write(*out, strings.Split(*targets, ","))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// A release is one commit under one version.
type release struct {
	root, version, commit string
	date                  time.Time
}

func newRelease(dir, version string) (*release, error) {
	if !regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(version) {
		return nil, fmt.Errorf("%q is not a version such as v1.2.3 or v1.2.3-rc.1", version)
	}
	root, err := output(dir, nil, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	if changes, err := output(root, nil, "git", "status", "--porcelain"); err != nil || changes != "" {
		return nil, errors.Join(err, fmt.Errorf("nobody could build this again, as it has changes that are not committed:\n%s", changes))
	}
	head, err := output(root, nil, "git", "log", "-1", "--no-show-signature", "--format=%H %ct")
	if err != nil {
		return nil, err
	}
	commit, stamp, _ := strings.Cut(head, " ")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	return &release{root, version, commit, time.Unix(seconds, 0).UTC()}, err
}

// write builds every archive before it writes any, so a failure leaves no part of a release behind.
func (r *release) write(folder string, targets []string) error {
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(r.root, folder)
	}
	var archives []file
	var sums bytes.Buffer
	for _, target := range targets {
		fmt.Fprintln(os.Stderr, "building", target)
		archive, err := r.archive(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		archives = append(archives, archive)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.content), archive.name)
	}
	archives = append(archives, file{name: "SHA256SUMS", content: sums.Bytes()})
	if err := writeFiles(folder, archives); err != nil {
		return err
	}
	for _, f := range archives {
		fmt.Println(filepath.Join(folder, f.name))
	}
	return nil
}

func writeFiles(folder string, files []file) error {
	for _, f := range files {
		path := filepath.Join(folder, f.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (r *release) archive(target string) (file, error) {
	if target == extensionTarget {
		return r.extension()
	}
	system, processor, _ := strings.Cut(target, "/")
	if system == "" || processor == "" {
		return file{}, errors.New("a target is SYSTEM/PROCESSOR, such as linux/amd64, or " + extensionTarget)
	}
	// Whatever else could change the program's bytes is pinned.
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOWORK=off", "GOEXPERIMENT=", "GOFIPS140=off"}
	notices, err := collectNotices(r.root, env, program)
	if err != nil {
		return file{}, err
	}
	binary, err := r.build(env)
	if err != nil {
		return file{}, err
	}
	documents, err := tracked(r.root, "README.md", "CHANGELOG.md", "LICENSE*", "docs")
	if err != nil {
		return file{}, err
	}
	name, pack, extension := "refold", packTar, ".tar.gz"
	if system == "windows" {
		name, pack, extension = "refold.exe", packZip, ".zip"
	}
	folder := fmt.Sprintf("refold_%s_%s_%s", strings.TrimPrefix(r.version, "v"), system, processor)
	content, err := pack(folder, r.date, append([]file{{name, binary, true}, {name: noticesName, content: notices}}, documents...))
	return file{name: folder + extension, content: content}, err
}

const program = "./cmd/refold"

func (r *release) build(env []string) ([]byte, error) {
	module, err := output(r.root, env, "go", "list", "-m")
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "refold-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // only a temporary folder is left
	binary := filepath.Join(scratch, "refold")
	stamps := fmt.Sprintf("-s -w -X %[1]s/internal/app/version.release=%s -X %[1]s/internal/app/version.commit=%[3]s", module, r.version, r.commit)
	// Go's own stamp depends on which tags a clone has.
	if _, err := output(r.root, env, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags", stamps, "-o", binary, program); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// tracked returns the files below a folder that Git has and that match a pattern.
func tracked(folder string, patterns ...string) (files []file, err error) {
	names, err := output(folder, nil, "git", append([]string{"ls-files", "-z"}, patterns...)...)
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, content: content})
	}
	return files, err
}

func output(dir string, env []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	var complaints bytes.Buffer
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), &complaints
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
