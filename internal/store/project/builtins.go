package project

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/schema"
)

// builtinTable lists files that ship or have shipped with Defold. The real set
// changes with every release, so a path that is not here is doubted, never refused.
//
//go:embed builtins.txt
var builtinTable string

var builtinLifetimes = sync.OnceValue(func() map[string]schema.Lifetime {
	all := map[string]schema.Lifetime{}
	for line := range strings.Lines(builtinTable) {
		if line[0] == '#' {
			continue
		}
		lifetime, words, err := schema.ParseLifetime(strings.Fields(line))
		if err != nil {
			panic(err) // the table is part of the program
		}
		for _, name := range words[1:] {
			all["/builtins/"+words[0]+"/"+name] = lifetime
		}
	}
	return all
})

var builtinPaths = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(builtinLifetimes())) })

// successors says what to use in place of a removed file.
var successors = [][2]string{
	{"/builtins/fonts/system_font.font", "/builtins/fonts/default.font"},
	{"/builtins/manifests/android/dmengine.pro", "/builtins/manifests/android/dmengine.keep"},
	{"/builtins/assets/meshes/", "the .gltf file of that name in /builtins/assets/gltf"},
}

// Builtins lists the known paths under /builtins, in any release. The caller must not change them.
func Builtins() []string { return builtinPaths() }

// BuiltinLifetime says which releases have a built-in file, and what to use in the others. It is zero for any other path.
func BuiltinLifetime(resource string) (l schema.Lifetime, advice string) {
	if !strings.HasPrefix(resource, "/builtins/") {
		return l, ""
	}
	for _, pair := range successors {
		if strings.HasPrefix(resource, pair[0]) {
			advice = "Use " + pair[1] + "."
		}
	}
	return builtinLifetimes()[resource], advice
}

// builtin judges a path that no file answers to.
func builtin(resource string, otherwise Status) Resolution {
	if !strings.HasPrefix(strings.ToLower(resource), "/builtins/") {
		return Resolution{Status: otherwise}
	}
	if _, known := slices.BinarySearch(builtinPaths(), resource); known {
		return Resolution{Status: Builtin}
	}
	for _, known := range builtinPaths() {
		if strings.EqualFold(known, resource) {
			return Resolution{Status: WrongCase, Actual: known}
		}
	}
	return Resolution{Status: UnknownBuiltin}
}
