package refold_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/refold/refold"
)

func TestFetchKeepsStagedEditsAndNamesWhatFailed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/kit.zip" {
			http.NotFound(w, r)
			return
		}
		archive := zip.NewWriter(w)
		defer archive.Close()
		settings, _ := archive.Create("game.project") // a failure shows as a broken download
		fmt.Fprint(settings, "[library]\ninclude_dirs = kit\n")
		_, _ = archive.Create("kit/door.go")
	}))
	defer server.Close()
	dir := t.TempDir()
	settings := fmt.Sprintf("[project]\ndependencies#0 = %s/kit.zip\ndependencies#1 = %[1]s/gone.zip\n", server.URL)
	if err := os.WriteFile(filepath.Join(dir, "game.project"), []byte(settings), 0o666); err != nil {
		t.Fatal(err)
	}
	p, err := refold.Open(dir)
	if err == nil {
		_, err = p.Create("a.factory", "prototype=/kit/door.go")
	}
	if err != nil {
		t.Fatal(err)
	}
	if findings, err := p.Check("a.factory"); err != nil || len(findings) != 1 || findings[0].Rule != "unfetched-library" {
		t.Errorf("before: %v, %v", findings, err)
	}
	if failure, ok := errors.AsType[*refold.Error](p.Fetch(t.Context())); !ok || failure.Line != 3 {
		t.Errorf("the failure is %v", failure)
	}
	if findings, err := p.Check("a.factory"); err != nil || len(findings) > 0 {
		t.Errorf("after: %v, %v", findings, err)
	}
}
