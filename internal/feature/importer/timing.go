package importer

import "math"

// timing fits frames of any length to Defold, which has one whole rate for an animation: a longer frame is repeated.
// It returns the lowest rate that is right to within a fiftieth, or else the best one, which is then not close.
func timing(milliseconds []int) (fps int, repeats []int, isClose bool) {
	const fastest, mostRepeats, tolerance = 60, 120, 0.02
	least := math.Inf(1)
	for rate := 1; rate <= fastest && least > tolerance; rate++ {
		counts, worst := make([]int, len(milliseconds)), 0.0
		for i, length := range milliseconds {
			exact := float64(max(length, 1)) * float64(rate) / 1000
			counts[i] = int(min(max(math.Round(exact), 1), mostRepeats))
			worst = max(worst, math.Abs(float64(counts[i])-exact)/exact)
		}
		if worst < least {
			fps, repeats, least = rate, counts, worst
		}
	}
	return fps, repeats, least <= tolerance
}

func durations(frames []frame) []int {
	milliseconds := make([]int, len(frames))
	for i, f := range frames {
		milliseconds[i] = f.milliseconds
	}
	return milliseconds
}
