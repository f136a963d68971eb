package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastHeadroom is how much garbage may always gather. Most runs end before that, with no collection at all.
const leastHeadroom = 32 << 20

// paceCollector lets garbage grow by what a collection has to scan, not by all that is in use. File contents
// and their indexes hold no pointers, so Go's own rule would double a huge file's memory and save no time.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100 * leastHeadroom / smallestGoal)
		afterCollection()
	}
}

// smallestGoal is the heap size below which the runtime does not collect, at 100 percent.
const smallestGoal = 4 << 20

func afterCollection() {
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(samples)
		live, scanned := max(samples[0].Value.Uint64(), smallestGoal), samples[1].Value.Uint64()
		debug.SetGCPercent(int(max(100*max(leastHeadroom, scanned)/live, 1)))
		afterCollection()
	}, struct{}{})
}
