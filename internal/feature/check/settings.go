package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

var (
	bundleFile = doubt("missing-bundle-file", "game.project names a file that only bundling needs, and it is missing or of the wrong type.",
		"The game runs from the editor, but making a bundle for that platform fails. Add the file, or unset the key.")
	settingValue = fault("setting-value", "A number in game.project does not parse.",
		"The build refuses it, or the engine reads only its first digits.")
	misspelledSetting = doubt("misspelled-setting", "A key of game.project is a near miss of a known one.",
		"Defold passes over keys that it does not know, so the setting has no effect.")
	missingLibrary = doubt("missing-library", "A type from an extension is used without that extension.",
		"Add the library to project.dependencies, or copy it into the project. The editor cannot open the file without it.")
)

func (p *pass) settings() {
	content, _ := p.file.Bytes()
	file := ini.Parse(content)
	p.byteOrderMark(content)
	for i, f := range file.Faults() {
		// A conflict has three markers or four, and is one fault.
		if rest := content[f.Offset:]; i == 0 || !slices.Contains([]string{"=======", "|||||||", ">>>>>>>"}, string(rest[:min(7, len(rest))])) {
			p.add(syntax, p.file.FindingAt(f.Offset), f.Message)
		}
	}
	keys := settings.Of(p.project)
	for _, entry := range file.Entries() {
		key, known := keys.Lookup(entry.Section, entry.Key)
		p.settingInRelease(key, entry.Value, entry.KeySpan.Start)
		number, err := strconv.ParseFloat(entry.Value, 64)
		isNumber := err == nil && !math.IsInf(number, 0) && !math.IsNaN(number)
		if known && (key.Kind == settings.Integer || key.Kind == settings.Number) && entry.Value != "" && !isNumber {
			p.add(settingValue, p.file.FindingOver(entry.ValueSpan), fmt.Sprintf("%s takes a number, with a point for a fraction, not %q", key.Field(), entry.Value))
		} else if known {
			continue
		} else if meant := keys.Misspelled(entry.Section, entry.Key); meant != "" {
			p.add(misspelledSetting, p.file.FindingOver(entry.KeySpan), fmt.Sprintf("Defold has no setting %s.%s%s", entry.Section, entry.Key, diag.DidYouMean(meant)))
		}
	}
}

func (p *pass) settingPath(r index.Use, rule *Rule, found project.Resolution) {
	key := paths.SettingKey(r)
	isList := key.Kind == settings.PathList
	switch {
	case key.DeclaredIn != "": // only its extension knows whether the game can do without the file
		if before := len(p.findings); rule != nil {
			p.brokenPath(rule, r, found)
			p.findings[before].Severity = diag.Warning
		}
	case rule == nil && key.Kind == settings.CompiledPath && !r.Implied:
		if content, _ := p.file.Bytes(); !strings.HasSuffix(string(content[r.Span.Start:r.Span.End]), key.Stored(r.Name)[1:]) {
			p.reportAt(badPath, r, fmt.Sprintf("this key names the compiled file, so it needs a final c: %s", key.Stored(r.Name)))
		}
	case found.Status == project.Folder && key.Name == "bundle_resources":
		p.bundleResources(r)
	case rule == nil, r.Implied && (key.Optional || rule == unknownBuiltin), isList && found.Status == project.Folder:
	case key.BundleOnly && found.Status == project.Ignored: // bundling reads the disk
	case key.BundleOnly && rule == missingFile:
		p.reportAt(bundleFile, r, p.project.Explain(r.Name, found))
	case r.Implied:
		p.reportAt(rule, r, "the key is not set, and its default will not do: "+p.project.Explain(r.Name, found))
	default:
		p.brokenPath(rule, r, found)
	}
}

// library looks for the extension behind a type by the word that its forks and folders keep too.
func (p *pass) library(n document.Node, kind *schema.Type) {
	if kind.Library == "" || kind.DeclaredIn != "" || p.project == nil || !n.Exists() {
		return
	}
	word := kind.Library[strings.LastIndexByte(kind.Library, '-')+1:]
	for _, url := range p.project.Dependencies() {
		if strings.Contains(strings.ToLower(url), word) {
			return
		}
	}
	for _, name := range p.project.TopFolders() {
		// A folder of the game's own art may have the word too, but not the parts of an extension.
		for _, part := range []string{"ext.manifest", "editor", "plugins", "pluginsrc", "src"} {
			if status := p.project.Resolve("/" + name + "/" + part).Status; strings.Contains(strings.ToLower(name), word) && (status == project.Found || status == project.Folder) {
				return
			}
		}
	}
	p.report(missingLibrary, n, "%s comes from the extension %s, which is not among the project's dependencies", kind.Extension, kind.Library)
}
