package query

import (
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
)

// Settings is the result of get for a game.project or one of its sections.
type Settings struct {
	value.Value
	section string
}

// Text implements verb.Result. Each line is an argument that set accepts.
func (s Settings) Text() string {
	var out strings.Builder
	for _, m := range s.Members {
		switch name := settings.JoinName(s.section, m.Name); m.Value.Kind {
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
	parsed, err := settings.Read(f)
	if err != nil {
		return Settings{}, err
	} else if name == "" {
		return Settings{Value: settings.Of(f.Project()).All(parsed)}, nil
	}
	v, err := settings.Of(f.Project()).Get(parsed, name)
	if err != nil {
		return Settings{}, f.Errorf("%v", err)
	}
	return Settings{v, name}, nil
}

func (o *get) settings(f *project.File) (verb.Result, error) {
	found, err := getSettings(f, settings.JoinName(o.Target, o.field))
	if err != nil {
		return nil, err
	} else if found.Kind != value.Object {
		return Value{Value: found.Value}, nil
	}
	return found, nil
}

func (o *tree) settings(f *project.File) (verb.Result, error) {
	found, err := getSettings(f, settings.JoinName(o.Target))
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
