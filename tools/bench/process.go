package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A cost is what a whole process took.
type cost struct {
	time   time.Duration
	memory int64 // peak resident bytes
}

func (c cost) milliseconds() float64 { return c.time.Seconds() * 1e3 }
func (c cost) megabytes() float64    { return float64(c.memory) / 1e6 }

// A job is one of the built programs, with its arguments.
type job struct {
	dir       string
	words     []string
	mayDiffer bool // it compares or checks, so exit status 1 is an answer
}

// refoldJob makes a job of a command line with no space inside an argument.
func refoldJob(dir, line string) job {
	words := strings.Fields(line)
	return job{dir, append([]string{"refold"}, words...), slices.Contains([]string{"check", "diff", "find"}, words[0])}
}

func (b *bench) once(j job) (c cost, err error) {
	program := filepath.Join(b.work, j.words[0])
	meter := exec.Command(filepath.Join(b.work, "meter"), append([]string{program}, j.words[1:]...)...)
	meter.Dir = j.dir
	output, err := meter.Output()
	var status int
	if err == nil {
		_, err = fmt.Sscan(string(output), &c.time, &c.memory, &status)
	}
	if err == nil && status != 0 && (status != 1 || !j.mayDiffer) {
		again := exec.Command(program, j.words[1:]...)
		again.Dir = j.dir
		output, _ = again.CombinedOutput()
		err = fmt.Errorf("%.100s: exit status %d\n%.500s", strings.Join(j.words, " "), status, output)
	}
	return c, err
}

// compare runs jobs by turns, so that a busy moment slows all alike, and returns the median cost of each.
func (b *bench) compare(runs int, jobs ...job) ([]cost, error) {
	times, peaks := make([][]time.Duration, len(jobs)), make([][]int64, len(jobs))
	for range runs {
		for i, j := range jobs {
			c, err := b.once(j)
			if err != nil {
				return nil, err
			}
			times[i], peaks[i] = append(times[i], c.time), append(peaks[i], c.memory)
		}
	}
	costs := make([]cost, len(jobs))
	for i := range jobs {
		costs[i] = cost{median(times[i]), median(peaks[i])}
	}
	return costs, nil
}

func median[T ~int64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
