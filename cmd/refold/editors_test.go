package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	lua "github.com/yuin/gopher-lua"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/testutil/corpus"
)

// setUpLines returns the block of a language in the manual's page on editors.
func setUpLines(t *testing.T, language string) string {
	_, rest, found := strings.Cut(string(corpus.Read(t, "../../docs/editors.md")), "```"+language+"\n")
	if !found {
		t.Fatalf("the page has no block of %s", language)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// TestNeovim has a real Neovim, set up with the manual's lines, work on a project.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil && os.Getenv("REFOLD_NEOVIM") == "" {
		t.Skip("nvim is not installed; .ci/run neovim installs it")
	} else if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"init.lua": []byte(setUpLines(t, "lua")), "user.lua": corpus.Read(t, "testdata/neovim/user.lua")}
	testscript.Run(t, testscript.Params{Dir: "testdata/neovim", Setup: func(env *testscript.Env) error {
		env.Setenv("HOME", env.WorkDir)
		for name, content := range files {
			if err := os.WriteFile(filepath.Join(env.WorkDir, name), content, 0o666); err != nil {
				return err
			}
		}
		return nil
	}})
}

// serverCommand runs an editor script as the Defold editor on a platform would, and returns the command of its one server.
func serverCommand(t *testing.T, script, platform string) (command []string) {
	state := lua.NewState()
	defer state.Close()
	err := state.DoString(fmt.Sprintf(`editor = {platform = %q}
		local servers = (function() %s end)().get_language_servers()
		assert(#servers == 1 and table.concat(servers[1].languages, " ") == "lua")
		return unpack(servers[1].command)`, platform, script))
	if err != nil {
		t.Fatal(err)
	}
	for i := range state.GetTop() {
		command = append(command, state.ToString(i+1))
	}
	return command
}

func TestTheEditorScriptStartsTheServer(t *testing.T) {
	sh := exampleShell(t)
	if output, status := sh.run("refold init editor"); status != 0 {
		t.Fatal(output)
	}
	script, _ := sh.run("cat refold_lsp.editor_script")

	t.Setenv("ComSpec", `D:\cmd.exe`)
	if got := strings.Join(serverCommand(t, script, "x86_64-win32"), " "); got != `D:\cmd.exe /d /c refold lsp --no-rename` {
		t.Errorf("on Windows it runs %s", got)
	}
	given := strings.Replace(script, "PROGRAM = nil", `PROGRAM = "my tools/$refold"`, 1)
	if got := serverCommand(t, given, "arm64-macos"); !slices.Equal(got, []string{"my tools/$refold", "lsp", "--no-rename"}) {
		t.Errorf("with a path it runs %q", got)
	}
	if runtime.GOOS == "windows" {
		return
	}

	// The editor does not search PATH, and one started from the desktop lacks the folder of go install.
	program, err := exec.LookPath("refold")
	home := filepath.Join(t.TempDir(), "my home")
	if err == nil {
		err = os.MkdirAll(filepath.Join(home, "go", "bin"), 0o777)
	}
	if err == nil {
		err = os.Symlink(program, filepath.Join(home, "go", "bin", "refold"))
	}
	command := serverCommand(t, script, "arm64-macos")
	if err != nil || !filepath.IsAbs(command[0]) {
		t.Fatalf("%q: %v", command, err)
	}
	server := exec.CommandContext(t.Context(), command[0], command[1:]...)
	const request = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":1,"capabilities":{"workspace":{"diagnostics":{}},"completion":{}}}}`
	server.Env = []string{"PATH=" + t.TempDir(), "HOME=" + home}
	server.Stdin = strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(request), request))
	if answer, err := server.CombinedOutput(); err != nil || !strings.Contains(string(answer), `"completionProvider"`) || strings.Contains(string(answer), "renameProvider") {
		t.Errorf("%v: %s", err, answer)
	}
}

func TestEditorsAreGivenEveryFileType(t *testing.T) {
	var vscode []string
	if err := json.Unmarshal(corpus.Read(t, "../../editors/vscode/src/formats.json"), &vscode); err != nil {
		t.Fatal(err)
	}
	helix := regexp.MustCompile(`\w+`).FindAllString(setUpLines(t, "toml"), -1)
	for _, kind := range schema.Types() {
		if !slices.Contains(vscode, kind.Extension) {
			t.Errorf("editors/vscode/src/formats.json lacks %s", kind.Extension)
		}
		if !slices.Contains(helix, kind.Extension) {
			t.Errorf("the manual's lines for Helix lack %s", kind.Extension)
		}
	}
}
