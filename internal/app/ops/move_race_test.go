package ops

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/safefile"
	"github.com/refold/refold/internal/testutil/corpus"
)

const (
	movesCoin = "mv coin.go gem.go"
	namesCoin = "add main.collection object coin prototype=/coin.go"
)

func coinProject(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range map[string]string{"game.project": "", "coin.go": "", "main.collection": `name: "main"`} {
		corpus.Write(t, filepath.Join(dir, name), []byte(content))
	}
	return dir
}

func runWords(t *testing.T, dir, command string) *Outcome {
	op, args, err := Parse(strings.Fields(command))
	outcome := &Outcome{}
	if err == nil {
		outcome, err = Run(t.Context(), Options{Dir: dir}, op, args)
	}
	if err != nil {
		t.Errorf("%s: %v", command, err)
		return &Outcome{}
	}
	return outcome
}

func stageWords(t *testing.T, dir, command string) *Session {
	session := NewSession(t.Context(), Options{Dir: dir})
	op, args, err := Parse(strings.Fields(command))
	if err == nil {
		_, err = session.Do(op, args)
	}
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func namesGem(dir string) bool {
	content, _ := os.ReadFile(filepath.Join(dir, "main.collection"))
	return strings.Contains(string(content), "/gem.go")
}

func TestAStagedMoveSeesALaterReference(t *testing.T) {
	dir := coinProject(t)
	session := stageWords(t, dir, movesCoin)
	runWords(t, dir, namesCoin)
	if _, err := session.Finish(); err != nil || !namesGem(dir) {
		t.Errorf("the reference did not follow: %v", err)
	}
}

func TestAStagedMoveStillFailsOnAFileThatChanged(t *testing.T) {
	dir := coinProject(t)
	runWords(t, dir, namesCoin)
	session := stageWords(t, dir, movesCoin)
	runWords(t, dir, "set main.collection name=other")
	if _, err := session.Finish(); !errors.As(err, new(*safefile.ChangedError)) || namesGem(dir) {
		t.Fatalf("the first commit gave %v", err)
	}
	if _, err := session.Finish(); err != nil || !namesGem(dir) {
		t.Errorf("the second commit gave %v", err)
	}
}

func TestAStagedReferenceSeesALaterMove(t *testing.T) {
	dir := coinProject(t)
	session := stageWords(t, dir, namesCoin)
	if _, err := session.Bytes("main.collection"); err != nil { // which judges the edit
		t.Fatal(err)
	}
	runWords(t, dir, movesCoin)
	if _, err := session.Finish(); !errors.As(err, new(*safefile.ChangedError)) {
		t.Errorf("the commit gave %v", err)
	}
}

func TestAMoveAndANewReferenceTakeTurns(t *testing.T) {
	for round := range 50 {
		dir, moved := coinProject(t), make(chan *Outcome)
		go func() { moved <- runWords(t, dir, movesCoin) }()
		added := runWords(t, dir, namesCoin)
		if <-moved; !namesGem(dir) && len(added.Findings) == 0 {
			t.Fatalf("round %d: the new reference is broken, and nothing said so", round)
		}
	}
}

func TestAStagedDeletionSeesALaterReference(t *testing.T) {
	dir := coinProject(t)
	session := stageWords(t, dir, "delete coin.go")
	runWords(t, dir, namesCoin)
	_, err := session.Finish()
	if _, gone := os.Stat(filepath.Join(dir, "coin.go")); gone != nil || err == nil || !strings.Contains(err.Error(), "main.collection") {
		t.Errorf("the commit gave %v, and the file %v", err, gone)
	}
}

func TestAStagedReferenceSeesALaterDeletion(t *testing.T) {
	dir := coinProject(t)
	session := stageWords(t, dir, namesCoin)
	if _, err := session.Bytes("main.collection"); err != nil { // which judges the edit
		t.Fatal(err)
	}
	runWords(t, dir, "delete coin.go")
	if _, err := session.Finish(); !errors.As(err, new(*safefile.ChangedError)) {
		t.Errorf("the commit gave %v", err)
	}
}

func TestADeletionReadsNothing(t *testing.T) {
	dir := coinProject(t)
	huge := filepath.Join(dir, "huge.png")
	corpus.Write(t, huge, nil)
	if err := os.Truncate(huge, project.MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	runWords(t, dir, "delete huge.png")
	if _, err := os.Stat(huge); err == nil {
		t.Error("the file is still there")
	}
}
