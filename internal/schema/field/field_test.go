package field_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

const (
	aLabel = `size { x: 1.0 } text: "a" font: "/a.font" material: "/a.material" newer: 1`
	aBody  = `type: COLLISION_OBJECT_TYPE_STATIC mass: 0.0 friction: 0.0 restitution: 0.0 group: "g" mask: "a" mask: "b"`
	aScene = `name: "n" instances { id: "3" prototype: "/a.go" scale: 2.0 } instances { id: "a.b" prototype: "/a.go" position { z: 5.0 } }
		embedded_instances { id: "e" data: "embedded_components { id: 's' type: 'sprite' data: 'default_animation: \"x\"' }" }`
	aCamera = `aspect_ratio: 1.0 fov: 1.0 near_z: 0.0 far_z: 1.0`
)

func parseFixture(source string) *document.Document {
	extension := map[string]string{aLabel: "label", aBody: "collisionobject", aScene: "collection", aCamera: "camera"}[source]
	return document.Parse("a."+extension, schema.TypeByExtension(extension), []byte(source))
}

// changeThenGet makes an assignment, or unsets a bare path, and reads a path from the bytes that result.
func changeThenGet(source, change, path string) (string, error) {
	d := parseFixture(source)
	var err error
	if strings.Contains(change, "=") {
		err = field.Input{}.SetAll(d.Root(), field.Literals(change))
	} else if change != "" {
		err = field.Unset(d.Root(), field.Literals(change + "=")[0].Path)
	}
	if err != nil {
		return "", err
	}
	written, err := d.Bytes()
	if err != nil {
		return "", err
	}
	v, err := field.Get(document.Parse(d.Name, schema.TypeOf(d.Name), written).Root(), field.Literals(path + "=")[0].Path)
	return strings.TrimSpace(v.Readable()), err
}

func TestValuesAreReadByType(t *testing.T) {
	const sprite = "embedded_instances[e].data.embedded_components[s].data."
	for _, c := range [][4]string{
		{aLabel, "", "leading", "1.0"},
		{aLabel, "", "color.w", "1.0"},
		{aLabel, "leading=1e-4", "leading", "1.0E-4"},
		{aLabel, "leading= -2.5 ", "leading", "-2.5"},
		{aLabel, "line_break=1", "line_break", "true"},
		{aLabel, "pivot=NW", "pivot", "PIVOT_NW"},
		{aLabel, "pivot=w", "pivot", "PIVOT_W"},
		{aLabel, "blend_mode=blend_mode_add", "blend_mode", "BLEND_MODE_ADD"},
		{aLabel, "color=#f00", "color", "1.0,0.0,0.0,1.0"},
		{aLabel, "color=#00ff0000", "color", "0.0,1.0,0.0,0.0"},
		{aLabel, "size=[2,3]", "size", "2.0,3.0,0.0,0.0"},
		{aLabel, `size={"y":3}`, "size", "0.0,3.0,0.0,0.0"},
		{aLabel, `text={"not":"json"}=,`, "text", `{"not":"json"}=,`},
		{aLabel, "size.x", "size.x", "0.0"},
		{aLabel, "newer=2", "newer", "2"},
		{aCamera, "orthographic_projection=true", "orthographic_projection", "1"},
		{aBody, "mask+=c", "mask", "a\nb\nc"},
		{aBody, "mask+=a", "mask", "a\nb"},
		{aBody, "mask-=a", "mask", "b"},
		{aBody, "mask=x, y", "mask", "x\ny"},
		{aBody, "mask=", "mask", ""},
		{aBody, "mask[1]=z", "mask", "a\nz"},
		{aBody, "mask[a]", "mask", "b"},
		{aScene, "", `instances["3"].scale`, "2.0,2.0,2.0"},
		{aScene, `instances["3"].scale.y=3`, "instances[0].scale3", "2.0,3.0,2.0"},
		{aScene, `instances["3"].scale.x`, "instances[0].scale", "1.0,2.0,2.0"},
		{aScene, "instances[a.b].position=1,2", "instances[1].position", "1.0,2.0,5.0"},
		{aScene, "instances[*].position.x=4", "instances[*].position.x", "4.0\n4.0"},
		{aScene, "instances[0].euler.z=90", "instances[0].rotation", "0.0,0.0,0.70710677,0.70710677"},
		{aScene, "instances[0].rotation=0,0,1,0", "instances[0].euler", "0.0,0.0,180.0"},
		{aScene, "instances-=a.b", "instances[*].id", "3"},
		{aScene, sprite + "texture=/a.atlas", sprite + "textures[texture_sampler].texture", "/a.atlas"},
		{aScene, sprite + "blend_mode=alpha", sprite + "blend_mode", "BLEND_MODE_ALPHA"},
	} {
		if got, err := changeThenGet(c[0], c[1], c[2]); got != c[3] || err != nil {
			t.Errorf("after %s, %s is %q (%v), want %q", c[1], c[2], got, err, c[3])
		}
	}
}

func TestBadValuesNameTheirCause(t *testing.T) {
	for _, c := range [][3]string{
		{aLabel, "leadin=1", `did you mean "leading"`},
		{aLabel, "leadin", `did you mean "leading"`},
		{aLabel, "entirely_new=1", "--force"},
		{aLabel, "leading=1,5", "decimal comma: write 1.5"},
		{aLabel, "leading=nan", "takes a number"},
		{aLabel, "leading=0x10", "takes a number"},
		{aLabel, "leading=1e39", "too large"},
		{aLabel, "leading+=1", "for whole lists"},
		{aLabel, "leading[0]=1", "not a list"},
		{aLabel, "leading.x=1", "single value"},
		{aLabel, "line_break=yes", "true or false"},
		{aLabel, "pivot=centre", `did you mean "center"`},
		{aLabel, "pivot=1", "no value"},
		{aLabel, "color=#ff88", "takes a colour"},
		{aLabel, "size=1,2,3,4,5", "up to 4 numbers"},
		{aLabel, "size=[1,", "size"},
		{aLabel, "text=\xff", "not UTF-8"},
		{aLabel, "newer=two words", "a number or a name"},
		{aCamera, "orthographic_projection=1.5", "not 1.5"},
		{aCamera, "orthographic_projection=-1", "not -1"},
		{aBody, "mask-=c", `no entry "c"`},
		{aBody, "mask[2]=c", "its length is 2"},
		{aScene, "instances.id=x", "pick from it"},
		{aScene, "instances[3].id=x", `write instances["3"]`},
		{aScene, "instances[a.c].id=x", `did you mean "a.b"`},
		{aScene, "instances[0].rotation=0,0,90", "use euler="},
		{aScene, "instances[0].euler=90", "use euler.z=90"},
		{aScene, `instances+={"id":"x","position":{"q":1}}`, "in instances[0].position"},
		{aScene, "property_resources+=/a", "filled in by the build"},
	} {
		if _, err := changeThenGet(c[0], c[1], "unused"); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestPathsAreParsed(t *testing.T) {
	path, err := field.ParsePath(`.a[0].b[x.y].c["]"].d[*].e[-1].f`)
	want := field.Path{
		{Name: "a", Pick: field.ByPosition, Key: "0"}, {Name: "b", Pick: field.ByKey, Key: "x.y"}, {Name: "c", Pick: field.ByKey, Key: "]"},
		{Name: "d", Pick: field.Every, Key: "*"}, {Name: "e", Pick: field.ByKey, Key: "-1"}, {Name: "f"},
	}
	if err != nil || !reflect.DeepEqual(path, want) {
		t.Errorf("got %+v, %v", path, err)
	}
	for _, bad := range []string{"", ".", "a.", "a..b", "a[", "a[]", "a[0]b", "a[0][1]", "[0]"} {
		if _, err := field.ParsePath(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
	if m, _ := field.Split("a[x=y].b+=c=d"); m.Name != "a[x=y].b+" || m.Value.Text != "c=d" {
		t.Errorf("split into %+v", m)
	}
}

func FuzzPaths(f *testing.F) {
	for _, seed := range []string{"name", "instances[*].euler.z", `instances["3"].children`, "embedded_instances[e].data.embedded_components[0].data.texture"} {
		f.Add(seed, "1")
		f.Add(seed, `["a",{"b":null}]`)
	}
	f.Fuzz(func(t *testing.T, source, given string) {
		// Any id can be picked by quoting it.
		if quoted, err := field.ParsePath("a[" + strconv.Quote(source) + "].b"); err != nil || len(quoted) != 2 || quoted[0].Key != source {
			t.Fatalf("%q in brackets gave %+v, %v", source, quoted, err)
		}
		m, _ := field.Split(source + "=" + given)
		name, mode := field.CutMode(m.Name)
		path, err := field.ParsePath(name)
		if err != nil {
			return
		}
		d := parseFixture(aScene)
		_, _ = field.Get(d.Root(), path)
		if (field.Input{}).Set(d.Root(), field.Assignment{Path: path, Mode: mode, Value: m.Value}) != nil {
			return
		}
		if _, err := d.Bytes(); err != nil {
			t.Fatalf("%s=%s was accepted, but cannot be written: %v", source, given, err)
		}
	})
}
