package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// tiledMap makes a square map of that side, with a tile in every cell.
func tiledMap(side int) contents {
	cells := repeat(side*side, func(i int) string { return strconv.Itoa(1+i*i%997%64) + "," })
	return contents{"a.tmx": fmt.Sprintf(`<map version="1.8" orientation="orthogonal" width="%[1]d" height="%[1]d" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8"><image source="images/ground.png"/></tileset>
<layer id="1" name="ground" width="%[1]d" height="%[1]d"><data encoding="csv">%s</data></layer></map>`, side, cells[:len(cells)-1])}
}

// importOnce really writes, into a fresh project. If Tiled is given, that exports the same map afterwards.
func (b *bench) importOnce(side int, tiled string) (ours, theirs cost, err error) {
	dir, err := b.generate(tiledMap, side)
	if err == nil {
		ours, err = b.once(refoldJob(dir, "import a.tmx -o level"))
	}
	if err == nil && tiled != "" {
		theirs, err = b.once(job{dir: dir, words: []string{tiled, "--export-map", "defold", "a.tmx", "a.tilemap"}})
	}
	return ours, theirs, cmp.Or(err, os.RemoveAll(dir))
}

// importing compares a map of a million tiles with one of a tenth of that and, where it is installed, with Tiled's export.
func (b *bench) importing() error {
	tiled := ""
	if installed, err := exec.LookPath("tiled"); err == nil {
		tiled = "tiled"
		settings := filepath.Join(b.work, "mapeditor.org") // The exporter is a plug-in, which starts switched off.
		if err := cmp.Or(os.Symlink(installed, filepath.Join(b.work, tiled)), os.Mkdir(settings, 0o750),
			os.WriteFile(filepath.Join(settings, "tiled.conf"), []byte("[Plugins]\nEnabled=libdefold.so\n"), 0o600),
			os.Setenv("XDG_CONFIG_HOME", b.work), os.Setenv("QT_QPA_PLATFORM", "offscreen")); err != nil {
			return err
		}
	}
	side := max(int(1000*b.scale), 10)
	var small, large, peer []cost
	for range b.runs {
		tenth, _, failed := b.importOnce(side*316/1000, "")
		ours, theirs, err := b.importOnce(side, tiled)
		if err := cmp.Or(failed, err); err != nil {
			return err
		}
		small, large, peer = append(small, tenth), append(large, ours), append(peer, theirs)
	}
	tenth, ours, theirs := medianCost(small), medianCost(large), medianCost(peer)
	if tiled != "" {
		b.printf("| `import` of a Tiled map of %d x %[1]d, whole process | %.0f ms, %.0f MB | Tiled's export to Defold, %.0f ms, %.0f MB | %.1f times as fast |\n",
			side, ours.milliseconds(), ours.megabytes(), theirs.milliseconds(), theirs.megabytes(), theirs.milliseconds()/ours.milliseconds())
	}
	b.printf("| `import` of a Tiled map of %d x %[1]d, whole process | %.0f ms, %.0f MB | a tenth of the tiles, %.0f ms, %.0f MB | %.1f times the time, %.1f times the memory |\n",
		side, ours.milliseconds(), ours.megabytes(), tenth.milliseconds(), tenth.megabytes(), ours.milliseconds()/tenth.milliseconds(), ours.megabytes()/tenth.megabytes())
	return nil
}

func medianCost(costs []cost) cost {
	times, peaks := make([]time.Duration, len(costs)), make([]int64, len(costs))
	for i, c := range costs {
		times[i], peaks[i] = c.time, c.memory
	}
	return cost{median(times), median(peaks)}
}
