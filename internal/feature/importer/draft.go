package importer

import (
	"math"
	"path/filepath"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/field"
)

// A draft is a file that is being built as new and add would build it. Only one of each type is open at a time.
type draft struct {
	model.Scope
	job *job
}

// fields is the FIELD=VALUE words of an edit.
type fields []field.Assignment

func (f fields) text(name, text string) fields {
	return append(f, field.Assign(name, value.Text(text)))
}

// numbers gives a number or a vector. It rounds away the noise of arithmetic.
func (f fields) numbers(name string, numbers ...float64) fields {
	list := value.ListOf()
	for _, n := range numbers {
		list.Items = append(list.Items, value.Float(rounded(n)))
	}
	if len(numbers) == 1 {
		list = list.Items[0]
	}
	return append(f, field.Assign(name, list))
}

func rounded(n float64) float64 { return math.Round(n*1e7)/1e7 + 0 }

// placed gives what differs from the default of a transform. The position is in Defold's world, and the rotation clockwise.
func (f fields) placed(position point, z, rotation float64, scale point) fields {
	if position != (point{}) || z != 0 {
		f = f.numbers("position", position.X, position.Y, z)
	}
	if rotation != 0 {
		f = f.numbers("euler", 0, 0, -rotation)
	}
	if scale != unscaled() {
		f = f.numbers("scale", scale.X, scale.Y, 1)
	}
	return f
}

func unscaled() point { return point{X: 1, Y: 1} }

// draft starts a file of a type. The name is for the types that state their own.
func (j *job) draft(extension, name string, given fields) draft {
	f := j.drafts.At(filepath.Join(j.folder, ".refold-draft."+extension))
	j.fail(model.Start(f.Create(), f.Type, name, given))
	s, err := j.drafts.Request(f, new(verb.Subject)).Open()
	if !j.fail(err) {
		j.fail(model.SetAll(s.Itself(), given))
	}
	return draft{s, j}
}

// add adds a thing. After a failure, its node is absent.
func (d draft) add(kind, address string, given fields) model.Thing {
	return d.addUnder("", kind, address, given)
}

func (d draft) addUnder(parent, kind, address string, given fields) model.Thing {
	if d.job.err != nil {
		return model.Thing{}
	}
	t, err := d.Family().Add(d.Scope, model.Addition{Kind: kind, Address: address, Fields: given, Placement: model.Placement{Parent: parent}})
	if err != nil {
		d.job.fail(d.job.errorAt(place{}, "the %s %q cannot be made: %s", kind, address, verb.FindingOf(err).Message))
		return model.Thing{}
	}
	return t
}

func (d draft) bytes() []byte {
	if d.job.err != nil {
		return nil
	}
	content, err := d.File.Bytes()
	d.job.fail(err)
	return content
}
