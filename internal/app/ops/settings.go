package ops

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// settingsFile returns the subject's file if it is a game.project, which has keys and no targets.
func (c *call) settingsFile(s *subject) *project.File {
	if f, err := c.File(s.file); err == nil && f.IsSettings() && s.layout == "" {
		return f
	}
	return nil
}

func readSettings(f *project.File) (*ini.File, error) {
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	parsed := ini.Parse(content)
	if err := parsed.Err(f.Name); err != nil {
		return nil, err
	}
	return parsed, nil
}

// settingName joins the words that stand where a target and a field would.
func settingName(words ...string) string {
	return strings.Trim(strings.Join(words, "."), ".")
}

// Settings is the result of get for a game.project or one of its sections.
type Settings struct {
	value.Value
	section string
}

// Text implements Result. Each line is an argument that set accepts.
func (s Settings) Text() string {
	var out strings.Builder
	for _, m := range s.Members {
		switch name := settingName(s.section, m.Name); m.Value.Kind {
		case value.Object:
			out.WriteString(Settings{m.Value, name}.Text())
		case value.List:
			for _, item := range m.Value.Items {
				out.WriteString(name + "+=" + item.Text + "\n")
			}
		default:
			out.WriteString(name + "=" + m.Value.Text + "\n")
		}
	}
	return out.String()
}

func getSettings(f *project.File, name string) (Settings, error) {
	parsed, err := readSettings(f)
	if err != nil {
		return Settings{}, err
	} else if name == "" {
		return Settings{Value: settings.All(parsed)}, nil
	}
	v, err := settings.Get(parsed, name)
	if err != nil {
		return Settings{}, f.Errorf("%v", err)
	}
	return Settings{v, name}, nil
}

func (o *get) settings(f *project.File) (Result, error) {
	found, err := getSettings(f, settingName(o.target, o.field))
	if err != nil {
		return nil, err
	} else if found.Kind != value.Object {
		return Value{Value: found.Value}, nil
	}
	return found, nil
}

func (o *tree) settings(f *project.File) (Result, error) {
	found, err := getSettings(f, settingName(o.target))
	if err != nil {
		return nil, err
	} else if found.Kind != value.Object {
		return nil, f.Errorf("%s is a key and has no outline; refold get prints it", found.section)
	} else if found.section != "" {
		found.Value = value.ObjectOf(value.Field(found.section, found.Value))
	}
	outline := Outline{Target: ".", Kind: "project", File: f.Name, Fields: value.ObjectOf()}
	for _, section := range found.Members {
		outline.Children = append(outline.Children, Outline{Target: section.Name, Kind: "section", File: f.Name, Fields: section.Value})
	}
	return outline, nil
}

func (c *call) editSettings(f *project.File, s *subject, edit func(settings.Editor) error) error {
	parsed, err := readSettings(f)
	if err != nil {
		return err
	}
	before := parsed.Bytes()
	if err := edit(settings.Editor{File: parsed, Input: c.request(f, s).Input}); err != nil {
		return f.Errorf("%v", err)
	}
	if !bytes.Equal(before, parsed.Bytes()) {
		f.Write(parsed.Bytes())
	}
	return nil
}

func (c *call) setSettings(f *project.File, s *subject, fields []value.Member) error {
	if settingName(s.target) != "" {
		return diag.Usagef("%s has no targets; write section.key=VALUE, such as display.width=1280", f.Name)
	}
	return c.editSettings(f, s, func(e settings.Editor) (err error) {
		for i := 0; i < len(fields) && err == nil; i++ {
			err = e.Set(fields[i])
		}
		return err
	})
}

// settings takes the target as one more key, since the "." may be left out.
func (o *unset) settings(c *call, f *project.File) error {
	names := o.fields
	if settingName(o.target) != "" {
		if names = append([]string{o.target}, names...); len(names) > 1 && !strings.Contains(o.target, ".") {
			return diag.Usagef("%s has no targets; name each key as section.key, or put . before a list of sections", f.Name)
		}
	}
	if len(names) == 0 {
		return errNothingToUnset
	}
	return c.editSettings(f, &o.subject, func(e settings.Editor) (err error) {
		for i := 0; i < len(names) && err == nil; i++ {
			err = e.Unset(names[i])
		}
		return err
	})
}

func (o *create) settings(c *call, f *project.File, trees []value.Value) error {
	f.Write(nil)
	err := c.editSettings(f, &o.subject, func(e settings.Editor) error {
		if trees == nil {
			return e.File.Set("project", "title", strings.TrimSpace(filepath.Base(filepath.Dir(f.Path))))
		}
		e.Input = field.Input{Exact: true}
		return e.Fill(trees[0])
	})
	if err != nil {
		return err
	}
	return c.setSettings(f, &o.subject, o.fields)
}
