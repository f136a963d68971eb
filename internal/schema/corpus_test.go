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
		case "unknown": // lights, which have a place and a direction
			row[3] = "position,rotation"
		}
		if row[4] == "engine 1.13" {
			row[4] = "engine"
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
		want = append(want, row[:3])
	}
	for _, e := range enums {
		for _, v := range e.Values {
			got = append(got, []string{e.Proto, v.Name, strconv.Itoa(v.Number)})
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
		var flags []string
		for flag := range strings.SplitSeq(row[6], ",") {
			if name, _, _ := strings.Cut(flag, "="); name != "draft" {
				flags = append(flags, name)
			}
		}
		slices.Sort(flags)
		row[6] = strings.Join(flags, ",")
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
	for trait, name := range map[Trait]string{Map: "map", Oneof: "oneof", Resource: "resource", RuntimeOnly: "runtime_only"} {
		if f.Is(trait) {
			flags = append(flags, name)
		}
	}
	slices.Sort(flags)
	return []string{f.Owner().Proto, strconv.Itoa(f.Number), f.Name, label, typeName, value, strings.Join(flags, ",")}
}
