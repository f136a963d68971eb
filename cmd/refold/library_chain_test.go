//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"io"
	"testing"
)

func TestAnEditIsJudgedInFilesThatReachItThroughALibrary(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for name, content := range map[string]string{
		"game.project":         "[library]\ninclude_dirs = kit\n",
		"kit/level.collection": `name: "level" instances { id: "hero" prototype: "/main/player.go" }`,
	} {
		entry, err := writer.Create(name)
		g.must(err)
		_, err = io.WriteString(entry, content)
		g.must(err)
	}
	g.must(writer.Close())
	g.write(g.declareLibrary(), archive.String())
	g.write("main/still.script", "")
	for _, line := range []string{
		"new main/outer.collection",
		"add main/outer.collection collection level collection=/kit/level.collection",
		"override main/outer.collection level/hero#script speed=5",
	} {
		g.expect(g.refold(line), 0, "")
	}
	g.expect(g.refold("set main/player.go script component=/main/still.script"), 0, "main/outer.collection:")
}
