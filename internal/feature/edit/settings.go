package edit

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

func editSettings(c *verb.Call, f *project.File, s *verb.Subject, edit func(settings.Editor) error) error {
	parsed, err := settings.Read(f)
	if err != nil {
		return err
	}
	before := parsed.Bytes()
	if err := edit(settings.Editor{File: parsed, Keys: settings.Of(f.Project()), Input: c.Request(f, s).Input}); err != nil {
		return f.Errorf("%v", err)
	}
	if !bytes.Equal(before, parsed.Bytes()) {
		f.Write(parsed.Bytes())
	}
	return nil
}

func setSettings(c *verb.Call, f *project.File, s *verb.Subject, fields []value.Member) error {
	if settings.JoinName(s.Target) != "" {
		return diag.Usagef("%s has no targets; write section.key=VALUE, such as display.width=1280", f.Name)
	}
	return editSettings(c, f, s, func(e settings.Editor) (err error) {
		for i := 0; i < len(fields) && err == nil; i++ {
			err = e.Set(fields[i])
		}
		return err
	})
}

// settings takes the target as one more key, since the "." may be left out.
func (o *unset) settings(c *verb.Call, f *project.File) error {
	names := o.fields
	if settings.JoinName(o.Target) != "" {
		if names = append([]string{o.Target}, names...); len(names) > 1 && !strings.Contains(o.Target, ".") {
			return diag.Usagef("%s has no targets; name each key as section.key, or put . before a list of sections", f.Name)
		}
	}
	if len(names) == 0 {
		return errNothingToUnset
	}
	return editSettings(c, f, &o.Subject, func(e settings.Editor) (err error) {
		for i := 0; i < len(names) && err == nil; i++ {
			err = e.Unset(names[i])
		}
		return err
	})
}

func (o *create) settings(c *verb.Call, f *project.File, trees []value.Value) error {
	f.Write(nil)
	err := editSettings(c, f, &o.Subject, func(e settings.Editor) error {
		if trees == nil {
			return e.File.Set("project", "title", strings.TrimSpace(filepath.Base(filepath.Dir(f.Path))))
		}
		e.Input = field.Input{Exact: true}
		return e.Fill(trees[0])
	})
	if err != nil {
		return err
	}
	return setSettings(c, f, &o.Subject, o.fields)
}
