// Command bench measures refold beside its peers, and prints Markdown tables. From the repository's top:
//
//	go run -C tools ./bench /path/to/projects
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// A bench holds the built programs and the settings of one run.
type bench struct {
	out      io.Writer
	work     string // a folder for the programs and generated projects
	projects string
	runs     int
	scale    float64
	only     *regexp.Regexp
}

func main() {
	log.SetFlags(0)
	b := &bench{out: os.Stdout}
	flag.IntVar(&b.runs, "runs", 5, "how often to repeat each measurement; short ones are repeated more")
	flag.Float64Var(&b.scale, "scale", 1, "a factor for the size of generated projects")
	only := flag.String("only", "", "measure only the rows that match this regular expression")
	flag.Parse()
	if flag.NArg() != 1 || b.runs < 1 || b.scale <= 0 {
		log.Fatal("usage: go run -C tools ./bench [-runs N] [-scale F] [-only REGEXP] FOLDER\nFOLDER holds Defold projects; give it as an absolute path.")
	}
	var err error
	if b.only, err = regexp.Compile(*only); err == nil {
		err = b.run(flag.Arg(0))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(projects string) (err error) {
	if b.projects, err = filepath.Abs(projects); err != nil {
		return err
	}
	if b.work, err = os.MkdirTemp("", "refold-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.work)) }()
	if err := b.build(); err != nil {
		return err
	}
	b.printf("| Work | refold | Peer | Ratio |\n|---|---|---|---|\n")
	for _, row := range []struct {
		name    string
		measure func() error
	}{{"peer format", b.formatting}, {"peer start", b.starting}, {"peer check", b.checking}, {"peer find", b.finding}, {"peer import", b.importing}} {
		if b.only.MatchString(row.name) {
			if err := row.measure(); err != nil {
				return err
			}
		}
	}
	if err := b.growth(); err != nil {
		return err
	}
	return b.memory()
}

// build makes refold in its own module, as users get it, and the small programs in this one.
func (b *bench) build() error {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return err
	}
	tools := filepath.Dir(string(module))
	for dir, packages := range map[string][]string{filepath.Dir(tools): {"./cmd/refold"}, tools: {"./bench/empty", "./bench/readall", "./bench/meter"}} {
		build := exec.Command("go", append([]string{"build", "-o", b.work}, packages...)...)
		build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
	return nil
}

func (b *bench) printf(format string, args ...any) { fmt.Fprintf(b.out, format, args...) }
