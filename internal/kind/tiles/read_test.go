package tiles_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/refold/refold/internal/kind/tiles"
)

const clean = "# at=3,-2\n# size=3x3\n1,2h,\n,,\n0,,14vr\n"

func utf16LE(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

var asSaved = map[string]string{
	"clean":           clean,
	"semicolons":      "\ufeff# at=3;-2;\r\n1;2h;\r\n;;\r\n0;;14vr\r\n",
	"place quoted":    "\"# at=3,-2\";;\n1;2h\n\n0;;14vr",
	"place unchanged": "# at=3,-2\n1;2h;\n;;\n0;;14vr\n",
	"all quoted":      "\"# at=3\",\"-2\",\"\"\n\"1\",\"2h\",\"\"\n\"\",\"\",\"\"\n\"0\",\"\",\"14vr\"\n",
	"unicode text":    utf16LE("# at=3\t-2\t\r\n1\t2h\t\r\n\t\t\r\n0\t\t14vr\r\n"),
	"padded":          "# at=3,-2,,,\n# size=3x3,,,,\n1,2h,,,\n,,,,\n0,,14vr,,\n",
	"double spaced":   strings.ReplaceAll(clean, "\n", "\n\n"),
	"Tiled's commas":  "# at=3,-2\n1,2h,-1,\n-1,-1,-1,\n0,-1,14vr\n",
	"exponents":       "# at=3,-2\n1.000E+00,2h\n\n0E+00,,1.4E+01vr\n",
	"old Mac":         strings.ReplaceAll(clean, "\n", "\r"),
	"doubled CR":      strings.ReplaceAll(clean, "\n", "\r\r\n"),
	"Tiled":           "# at=3,-2\n1,2h,-1\n-1,-1,-1\n0,-1,14vr\n",
	"decimals":        "# at=3,-2.0\n1.0,2h\n\n0.00,,14vr\n",
	"decimal commas":  "sep=;\n# at=3;-2\n1,0;2h\n\n0,00;;14vr\n",
	"typed":           "\n# level one\n#AT = 3, \u22122\n\n 1,\t2H \n  \n\u00a00, none, '14 rv\n\n\n",
	"JSON":            `{"at": [3, -2], "rows": [[1, "2h"], [], "0,,14vr"]}`,
}

func TestGridsReadTheSameHoweverSaved(t *testing.T) {
	for name, src := range asSaved {
		if g, err := tiles.Read("a.csv", []byte(src)); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if g.Text() != clean {
			t.Errorf("%s: read as\n%s", name, g.Text())
		}
	}
}

func TestBadGridsNameCauseAndPlace(t *testing.T) {
	for src, want := range map[string]string{
		"1,2\n\n3,4x\n":           `a.csv:3:3: row 3, column 2: "4x" is not a tile`,
		"1;2,5\n":                 `row 1, column 2: "2,5" is not a tile: it is not a whole number`,
		"1;1.000\n":               "could be 1 or 1000",
		"1.00E+03\n":              "format the cells as plain numbers",
		"# size=1x3\n1\n2\n":      "a spreadsheet drops empty rows",
		"# size=1x1\n1\n2\n":      "write # size=1x2",
		"# size=0x1\n":            "a width and a height",
		"# size=99999x99999\n":    "over the limit",
		"#REF!,1\n":               "row 1, column 1",
		"-2\n":                    "tiles count from 0",
		"-2147483645\n":           "flips from Tiled",
		"1 2 3\n":                 "row 1, column 1",
		"# at=3\n1\n":             "a.csv:1:1: the line # at=X,Y",
		"# at: 3,4\n1\n":          "written # at=X,Y",
		"# at=0,0\n1\n# at=1,1\n": "only one",
		"# at=3000000000,0\n":     "off the map",
		"\n":                      "empty",
		"PK\x03\x04":              "save it as CSV",
		"1\x00,\x00":              "not text",
		"[[1, [2]]]":              "row 1, column 2",
		"[[1,\n":                  "bad JSON",
		`{"row": []}`:             `only "at" and "rows"`,
		strings.Repeat(",", 3000) + strings.Repeat("\n1", 3000): "over the limit",
	} {
		if _, err := tiles.Read("a.csv", []byte(src)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", src, err, want)
		}
	}
}

// FuzzRead holds that whatever is read prints, as text and as JSON, to something that reads the same.
func FuzzRead(f *testing.F) {
	for _, src := range asSaved {
		f.Add([]byte(src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		g, err := tiles.Read("a.csv", src)
		if err != nil || g.Width == 0 {
			return
		}
		asJSON, err := json.Marshal(g)
		if err != nil {
			t.Fatal(err)
		}
		for _, printed := range []string{g.Text(), string(asJSON)} {
			if again, err := tiles.Read("b.csv", []byte(printed)); err != nil || again.Text() != g.Text() {
				t.Fatalf("%q does not read back: %v", printed, err)
			}
		}
	})
}

func TestAGridCoversWhatItWasMeantTo(t *testing.T) {
	for src, want := range map[string]string{
		"1,1,\n2,2":             "2x2\n1,1\n2,2\n",
		"1;1;\n2;2;\n":          "2x2\n1,1\n2,2\n",
		"1,1,-1\n2,2,\n":        "3x2\n1,1,\n2,2,\n",
		",\n,\n":                "2x2\n,\n,\n",
		"# size=3x1\n1,2\n":     "3x1\n1,2,\n",
		"# size=1x2\n1,\n2,\n":  "1x2\n1\n2\n",
		"# size=2x3\n\n1,2\n\n": "2x3\n,\n1,2\n,\n",
		"# size=2x1\n":          "2x1\n,\n",
		"# size=1x1\n1,,2,,\n":  "3x1\n1,,2\n",
	} {
		if g, err := tiles.Read("a.csv", []byte(src)); err != nil {
			t.Errorf("%q: %v", src, err)
		} else if got := g.Text(); got != "# at=0,0\n# size="+want {
			t.Errorf("%q: read as\n%s", src, got)
		}
	}
}
