package main

import (
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/protocolbuffers/txtpbfmt/parser"

	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

func (b *bench) files() ([]*project.File, error) {
	return project.NewWorkspace(b.projects).FilesUnder(b.projects)
}

// formatting parses and prints in memory, on one core, the files that both programs accept.
func (b *bench) formatting() error {
	files, err := b.files()
	if err != nil {
		return err
	}
	printers := []func(*project.File, []byte) ([]byte, error){
		func(f *project.File, src []byte) ([]byte, error) {
			return document.Reprint(f.Name, f.Type, src, (*document.Document).Format)
		},
		func(_ *project.File, src []byte) ([]byte, error) { return parser.Format(src) },
	}
	var sources [][]byte
	size := 0
	files = slices.DeleteFunc(files, func(f *project.File) bool {
		if f.Type == nil {
			return true
		}
		src, err := f.Bytes()
		for i := 0; err == nil && i < len(printers); i++ {
			_, err = printers[i](f, src)
		}
		if err == nil {
			sources, size = append(sources, src), size+len(src)
		}
		return err != nil
	})
	if size == 0 {
		return errors.New("there are no text-format files in " + b.projects)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	times := make([][]time.Duration, len(printers))
	for range b.runs {
		for i, printer := range printers {
			runtime.GC()
			start := time.Now()
			for j, f := range files {
				_, _ = printer(f, sources[j]) // tried above
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	ours, theirs := float64(size)/1e6/median(times[0]).Seconds(), float64(size)/1e6/median(times[1]).Seconds()
	b.printf("| Parse and format %d files (%.1f MB) in memory, on one core | %.0f MB/s | txtpbfmt, %.1f MB/s | %.1f times as fast |\n",
		len(files), float64(size)/1e6, ours, theirs, ours/theirs)
	return nil
}

// starting makes a small edit, which costs little more than starting up.
func (b *bench) starting() error {
	dir, err := b.generate(objects, 10)
	if err != nil {
		return err
	}
	costs, err := b.compare(40*b.runs, refoldJob(dir, "set a.collection o1 position.x=5 --dry-run"), job{dir: dir, words: []string{"empty"}})
	if err != nil {
		return err
	}
	b.printf("| `set --dry-run` on a collection of %.1f KB, whole process | %.2f ms | an empty Go program, %.2f ms | %.1f times as long |\n",
		float64(sizeOf(filepath.Join(dir, "a.collection")))/1e3, costs[0].milliseconds(), costs[1].milliseconds(), costs[0].milliseconds()/costs[1].milliseconds())
	return nil
}

func (b *bench) checking() error {
	files, err := b.files()
	if err != nil {
		return err
	}
	extensions, count := map[string]bool{}, 0
	for _, f := range files {
		if paths.MayHave(f) || f.IsSettings() {
			extensions[filepath.Ext(f.Path)] = true
			count++
		}
	}
	reader := job{dir: b.projects, words: append([]string{"readall", "."}, slices.Sorted(maps.Keys(extensions))...)}
	costs, err := b.compare(5*b.runs, refoldJob(b.projects, "check ."), reader)
	if err != nil {
		return err
	}
	b.printf("| `check` of %d files, whole process | %.0f ms | walking and reading them, %.0f ms | %.1f times as long |\n",
		count, costs[0].milliseconds(), costs[1].milliseconds(), costs[0].milliseconds()/costs[1].milliseconds())
	return nil
}

// finding compares the queries that read the most files with check, which reads them all.
func (b *bench) finding() error {
	for _, line := range findLines() {
		costs, err := b.compare(5*b.runs, refoldJob(b.projects, line), refoldJob(b.projects, "check ."))
		if err != nil {
			return err
		}
		b.printf("| `%s`, whole process | %.0f ms | `check`, %.0f ms | %.2f times as long |\n",
			line, costs[0].milliseconds(), costs[1].milliseconds(), costs[0].milliseconds()/costs[1].milliseconds())
	}
	return nil
}

func findLines() []string {
	return []string{"find sprite --where blend_mode=alpha --show material", "find object --where position=0,0", "find node --show position"}
}
