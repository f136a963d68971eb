package schema

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// facts returns the rows of a fact table without its heading, and skips the test if there are no tables.
func facts(t *testing.T, name string) [][]string {
	t.Helper()
	shared := os.Getenv("REFOLD_SHARED")
	if shared == "" {
		t.Skip("REFOLD_SHARED is not set")
	}
	data, err := os.ReadFile(filepath.Join(shared, "format", name))
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// compareRows reports each row that only one side has.
func compareRows(t *testing.T, tables, facts [][]string) {
	t.Helper()
	report := func(side string, rows, others [][]string) {
		for _, row := range rows {
			if !slices.ContainsFunc(others, func(other []string) bool { return slices.Equal(row, other) }) {
				t.Errorf("only in the %s: %q", side, row)
			}
		}
	}
	report("tables", tables, facts)
	report("facts", facts, tables)
}

func TestCorpusTypes(t *testing.T) {
	want := facts(t, "types.tsv")
	for _, row := range want {
		switch row[3] {
		case "-", "none":
			row[3] = ""
		}
	}
	var got [][]string
	for _, typ := range Types() {
		var parts []string
		for i, name := range []string{"position", "rotation", "scale"} {
			if typ.Transform&(Position<<i) != 0 {
				parts = append(parts, name)
			}
		}
		origin := "engine"
		if typ.Library != "" {
			origin = typ.Library
		}
		if typ.Lifetime.Since != 0 {
			origin += " " + line(typ.Lifetime.Since)
		}
		if typ.AliasOf != "" {
			origin += " (older name of " + typ.AliasOf + ")"
		}
		role := map[Role]string{NotComponent: "no", Referenced: "reference", Embeddable: "embed"}[typ.Role]
		got = append(got, []string{typ.Extension, typ.Message().Proto, role, strings.Join(parts, ","), origin})
	}
	compareRows(t, got, want)
}

func TestCorpusEnums(t *testing.T) {
	var got, want [][]string
	for _, row := range facts(t, "enums.tsv") {
		want = append(want, append(row[:3:3], statedFlags(strings.Join(row[3:], ","))))
	}
	for _, e := range enums {
		for _, v := range e.Values {
			got = append(got, []string{e.Proto, v.Name, strconv.Itoa(v.Number), strings.Join(lifetimeFlags(v.Lifetime), ",")})
			if want := strings.HasSuffix(v.Name, "_COUNT") || e.ByNumber(v.Number).Name != v.Name; v.Sentinel != want {
				t.Errorf("%s: Sentinel is %v", v.Name, v.Sentinel)
			}
		}
	}
	compareRows(t, got, want)
}

func TestCorpusFields(t *testing.T) {
	implied := map[string]string{
		"bool": "false", "int32": "0", "uint32": "0", "int64": "0", "uint64": "0", "float": "0", "double": "0",
	}
	for _, row := range slices.Backward(facts(t, "enums.tsv")) {
		implied[row[0]] = row[1]
	}
	want := facts(t, "fields.tsv")
	for _, row := range want {
		if row[5] == "" {
			row[5] = implied[row[4]]
		}
		row[6] = statedFlags(row[6])
	}
	var got [][]string
	for i := 1; i < len(fields); i++ {
		got = append(got, fieldRow(&fields[i]))
	}
	compareRows(t, got, want)
}

// fieldRow spells a field as fields.tsv does.
func fieldRow(f *Field) []string {
	label := "optional"
	if f.Is(Required) {
		label = "required"
	} else if f.Is(Repeated) {
		label = "repeated"
	}
	typeName, value := f.Kind.String(), f.Default
	switch {
	case f.Kind == Block:
		typeName = f.Message().Proto
	case f.Kind == Enum:
		typeName = f.Enum().Proto
	case f.Kind.IsFloat():
		value = strings.TrimSuffix(value, ".0")
	}
	var flags []string
	if !f.Is(Draft) { // the facts give a draft no release
		flags = lifetimeFlags(f.Lifetime)
	}
	for trait, name := range map[Trait]string{Map: "map", Oneof: "oneof", Resource: "resource", RuntimeOnly: "runtime_only", Presence: "presence", Draft: "draft"} {
		if f.Is(trait) {
			flags = append(flags, name)
		}
	}
	slices.Sort(flags)
	return []string{f.Owner().Proto, strconv.Itoa(f.Number), f.Name, label, typeName, value, strings.Join(flags, ",")}
}

// statedFlags keeps the flags that the tables can state, in order.
func statedFlags(all string) string {
	var flags []string
	for flag := range strings.SplitSeq(all, ",") {
		if strings.HasPrefix(flag, "oneof=") {
			flags = append(flags, "oneof")
		} else if flag != "number_unconfirmed" {
			flags = append(flags, flag)
		}
	}
	slices.Sort(flags)
	return strings.Join(flags, ",")
}

func line(r Release) string { return (r | wholeLine).String() }

func lifetimeFlags(l Lifetime) (flags []string) {
	if l.Removed != 0 {
		flags = append(flags, "removed="+line(l.Removed))
	}
	if l.Since != 0 {
		flags = append(flags, "since="+line(l.Since))
	}
	return flags
}
