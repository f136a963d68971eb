package index

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
	"github.com/refold/refold/internal/syntax/lua"
)

// Literal is what a use in Lua says besides its name.
type Literal struct {
	Source *snapshot.Source // the version of the file that the spans count in
	Whole  text.Span        // the string literal or bare key
	Part   text.Span        // the bytes of its value that the use covers
	// Joined is set when other literals or numbers spell the rest of the name.
	Joined bool

	// Caller and Call are where the engine is given the name, which for a constant may be in another file.
	Caller *project.File
	Call   text.Span
	// Script is what runs that code, and Owner what runs the script, such as "hero in /main/main.collection".
	// They are absent when nothing does.
	Script *project.File
	Owner  string
}

// LuaMemo keeps what is worked out from Lua alone, which edits to the text-format files leave true.
// It works out one value at a time, so compute must not call it.
func LuaMemo[Key comparable, T any](x *Index, key Key, compute func() T) T {
	x.luaMutex.Lock()
	defer x.luaMutex.Unlock()
	value, known := x.luaMemo.Load(key)
	if !known {
		value = compute()
		x.luaMemo.Store(key, value)
	}
	return value.(T)
}

// UneditedLuaMemo keeps what is worked out from the Lua as it was before any edit, and shares it with the index of Before.
// So the judge of an edit does not analyse that Lua a second time. It also reports whether the value is still true of this index.
func UneditedLuaMemo[Key comparable, T any](x *Index, key Key, empty T) (value T, isCurrent bool) {
	stored, _ := x.uneditedLua.LoadOrStore(key, empty)
	return stored.(T), !x.isLuaEdited
}

// respellLiterals gives add one splice for each Lua literal that the uses are in, and returns the other uses.
func respellLiterals(uses []Use, name func(Use) string, add func(Site, text.Splice)) (others []Use, err error) {
	var first []Use
	changes := map[spelling][]text.Splice{}
	for _, u := range uses {
		if u.Lua == nil {
			others = append(others, u)
			continue
		}
		literal, change := spelling{u.Site, u.Lua.Whole}, text.Splice{Start: u.Lua.Part.Start, End: u.Lua.Part.End, Text: []byte(name(u))}
		same := func(other text.Splice) bool {
			return other.Start == change.Start && other.End == change.End && slices.Equal(other.Text, change.Text)
		}
		switch {
		case u.Lua.Joined:
			return nil, u.refusal("%q is joined from several strings, so it cannot be rewritten", u.Name)
		case u.Lua.Source != u.File.Source():
			return nil, u.File.Errorf("has changed since %q was found in it; make the changes one at a time", u.Name)
		case changes[literal] == nil:
			first = append(first, u)
		case slices.ContainsFunc(changes[literal], same):
			continue
		}
		changes[literal] = append(changes[literal], change)
	}
	for _, u := range first {
		src, err := u.File.Bytes()
		if err != nil {
			return nil, err
		}
		splice, err := lua.Rewrite(src, u.Lua.Whole, changes[spelling{u.Site, u.Lua.Whole}]...)
		if err != nil {
			return nil, u.refusal("%q cannot be rewritten: %v", u.Name, err)
		}
		add(u.Site, splice)
	}
	return others, nil
}

func (u Use) refusal(format string, args ...any) error {
	f := u.Finding()
	f.Message = fmt.Sprintf(format, args...)
	return f
}
