package field

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// A particle property is a constant, 50; one with a random spread, 50~10; or a curve, 0:0,0.2:1,1:0.

// A curve is one keyed entry of an emitter's or modifier's list of properties.
type curve struct {
	name      string
	list      *schema.Field
	key       schema.EnumValue
	dropsZero bool // the editor leaves it out when it is a plain 0
}

func curveShortcuts(table map[string][]Shortcut) {
	aliases := map[string]string{"particle_life_time": "life_time", "particle_speed": "speed", "particle_size": "size"}
	add := func(message, list, help string, names func(short string) []string) {
		f := schema.MessageByName(message).Field(list)
		enum := f.Message().Field("key").Enum()
		for _, key := range enum.Values {
			if key.Sentinel {
				continue
			}
			for i, name := range names(ShortName(enum, key.Name)) {
				c := curve{name, f, key, message == "Emitter"}
				s := Shortcut{Name: name, Stored: list, Example: "50~10", Help: strings.TrimSpace(help + " " + key.Help), Alias: i > 0, get: c.get, set: c.set, unset: c.unset}
				if list == "particle_properties" {
					s.Example = "0:0,0.2:1,1:0"
				} else if slices.Contains([]string{"particle_red", "particle_green", "particle_blue", "particle_alpha", "particle_life_time", "life_time"}, name) {
					s.Example = "0.8~0.2"
				}
				if name != "" && f.Owner().Field(name) == nil {
					table[message] = append(table[message], s)
				}
			}
		}
	}
	add("Emitter", "properties", "Over the emitter's duration:", func(short string) []string { return []string{short, aliases[short]} })
	add("Emitter", "particle_properties", "Over each particle's life:", func(short string) []string { return []string{"life_" + short, short} })
	add("Modifier", "properties", "Over the emitter's duration:", func(short string) []string { return []string{short} })
}

func (c curve) entry(block document.Node) document.Node { return block.Find(c.list.Name, c.key.Name) }

func (c curve) unset(block document.Node) { c.entry(block).Remove() }

func (c curve) get(block document.Node) value.Value {
	entry := c.entry(block)
	points := entry.List("points")
	v := value.ObjectOf(value.Field("value", document.FloatValue(entry.Get("points").Float("y"))))
	v.Text = v.Members[0].Value.Text
	if len(points) > 1 {
		spelled := make([]string, len(points))
		for i, p := range points {
			spelled[i] = document.FormatFloat(p.Float("x")) + ":" + document.FormatFloat(p.Float("y"))
		}
		v = value.ObjectOf(value.Field("points", entry.MeaningOf("points")))
		v.Text = strings.Join(spelled, ",")
	}
	if c.list.Message().Field("spread") != nil {
		spread := entry.Float("spread")
		if v.Members = append(v.Members, value.Field("spread", document.FloatValue(spread))); spread != 0 {
			v.Text += "~" + document.FormatFloat(spread)
		}
	}
	return v
}

func (c curve) set(in Input, block document.Node, v value.Value) error {
	parts, err := c.parts(v)
	if err != nil {
		return err
	}
	wasSpelledZero := c.entry(block).Exists() && c.get(block).Text == "0.0"
	entry := c.ensure(block)
	for _, part := range parts.Members {
		switch {
		case part.Name == "spread" && c.list.Message().Field("spread") == nil:
			err = fmt.Errorf("%s has no spread; give one to the emitter's particle_… property instead", c.name)
		case part.Name == "spread":
			err = in.Set(entry, Assign("spread", part.Value))
		case part.Name == "value" || part.Name == "points":
			err = c.setPoints(in, entry, part.Value)
		default:
			err = fmt.Errorf("%s has no field %q%s", c.name, part.Name, diag.Suggest(part.Name, []string{"value", "spread", "points"}))
		}
		if err != nil {
			return err
		}
	}
	if !entry.Has("points") {
		entry.Append("points")
	}
	if c.dropsZero && c.get(block).Text == "0.0" && !wasSpelledZero {
		entry.Remove()
	}
	return nil
}

// parts splits a value into its spread and the rest.
func (c curve) parts(v value.Value) (value.Value, error) {
	v, err := v.Structured()
	if err != nil || v.Kind == value.Object {
		return v, err
	}
	main, spread, hasSpread := strings.Cut(strings.NewReplacer("±", "~", "+-", "~").Replace(v.Text), "~")
	if v.Kind != value.String || !hasSpread {
		return value.ObjectOf(value.Field("value", v)), nil
	}
	return value.ObjectOf(value.Field("value", value.Text(main)), value.Field("spread", value.Text(spread))), nil
}

// ensure keeps the properties in the order of their keys, as the editor does.
func (c curve) ensure(block document.Node) document.Node {
	if entry := c.entry(block); entry.Exists() {
		return entry
	}
	for other := range block.Each(c.list.Name) {
		if other.Int("key") > c.key.Number {
			entry := other.InsertBefore()
			entry.Set("key", c.key.Name)
			return entry
		}
	}
	return block.AppendKeyed(c.list.Name, c.key.Name)
}

func (c curve) setPoints(in Input, entry document.Node, v value.Value) error {
	v, err := v.Structured()
	if err != nil {
		return err
	}
	if v.IsScalar() && !strings.Contains(v.Text, ":") {
		if _, err := Number(c.name, v, 32); err != nil {
			return fmt.Errorf("%w; it also takes a spread, 50~10, or a curve, 0:0,0.2:1,1:0", err)
		}
		if points := entry.List("points"); len(points) == 1 {
			return in.Set(points[0], Assign("y", v))
		}
		v = value.ListOf(value.ObjectOf(value.Field("y", v)))
	}
	if len(v.Items) == 0 || v.Items[0].Kind != value.Object {
		if v, err = c.withTangents(v); err != nil {
			return err
		}
	}
	return in.Set(entry, Assign("points", v))
}

// withTangents turns time:value pairs into spline points whose curve is smooth and never overshoots them.
func (c curve) withTangents(v value.Value) (value.Value, error) {
	if v.Kind == value.String {
		v = value.Text(strings.NewReplacer(",", " ", ":", ",").Replace(v.Text))
	}
	pairs, err := tuples(c.name, v)
	if err != nil {
		return v, err
	}
	for i, p := range pairs {
		if len(p) != 2 || p[0] < 0 || p[0] > 1 || i > 0 && p[0] <= pairs[i-1][0] {
			return v, fmt.Errorf("a curve for %s is TIME:VALUE pairs, with times that rise from 0 to 1, such as 0:0,0.2:1,1:0", c.name)
		}
	}
	// The engine expects a curve to span the whole time, so its ends are held level.
	if n := len(pairs); n > 1 {
		if pairs[n-1][0] < 1 {
			pairs = append(pairs, []float64{1, pairs[n-1][1]})
		}
		if pairs[0][0] > 0 {
			pairs = append([][]float64{{0, pairs[0][1]}}, pairs...)
		}
	}
	points := value.ListOf()
	for i, p := range pairs {
		slope := smoothSlope(pairs, i)
		length := math.Sqrt(1 + float64(slope*slope))
		points.Items = append(points.Items, value.ObjectOf(value.Field("x", value.Float(p[0])), value.Field("y", value.Float(p[1])),
			value.Field("t_x", value.Float(1/length)), value.Field("t_y", value.Float(slope/length))))
	}
	return points, nil
}

func smoothSlope(pairs [][]float64, i int) float64 {
	slope := func(from int) float64 {
		return (pairs[from+1][1] - pairs[from][1]) / (pairs[from+1][0] - pairs[from][0])
	}
	switch {
	case len(pairs) == 1:
		return 0
	case i == 0:
		return slope(0)
	case i == len(pairs)-1:
		return slope(i - 1)
	case slope(i-1)*slope(i) <= 0:
		return 0
	}
	return 2 / (1/slope(i-1) + 1/slope(i))
}
