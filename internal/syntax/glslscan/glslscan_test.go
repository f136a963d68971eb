package glslscan

import (
	"strings"
	"testing"
)

var shaders = []struct{ name, source, uniforms, inputs, includes string }{
	{"plain", "uniform lowp vec4 tint; attribute highp vec4 position; varying vec2 uv;", "tint", "position", ""},
	{"lists and arrays", "uniform vec4 a, b[2], c[COUNT];", "a b c", "", ""},
	{"initial values", "uniform float a = 1.0, b = LIMIT; uniform vec2 c = vec2(x, y); uniform int d[2] = {e, f};", "a b c d", "", ""},
	{"a block", "layout(std140, binding = 0) uniform vs { mat4 view; vec4 tint[2]; } vars; in vec2 uv;", "vs view tint vars", "uv", ""},
	{"a buffer", "buffer Lights { vec4 lights[]; };", "Lights lights", "", ""},
	{"a layout", "layout(location = 0) in mat4 mtx_world; out vec4 colour;", "", "mtx_world", ""},
	{"a work group size", "layout(local_size_x = 1) in; uniform image2D target;", "target", "", ""},
	{"functions", "float f(in vec2 p) { if (p.x > 0.) { vec2 q; } } in vec3 normal;", "", "normal", ""},
	{"a struct", "struct Light { vec3 colour; }; uniform Light sun;", "sun", "", ""},
	{"comments", "// uniform vec4 a;\n/* in vec2 b;\n#include \"c\" */ uniform /**/ vec4 d; /* open", "d", "", ""},
	{"both branches", "#ifdef A\nuniform vec4 a;\n#else\nuniform vec4 b;\n#endif", "a b", "", ""},
	{"a brace in each branch", "#if A\nvoid f() {\n#else\nvoid f(int i) {\n#endif\n}\nuniform vec4 a;", "a", "", ""},
	{"a continued directive", "#define A \\\r\n uniform vec4 a;\r\nuniform vec4 b;", "b", "", ""},
	{"includes", "\uFEFF#include \"/a.glsl\"\r\n  # include <é/b.glsl> // c\n#include \"c>d\"\n#include \"open\n#include \"\"", "", "", "/a.glsl é/b.glsl c>d"},
}

func joined(names []Name) string {
	var words []string
	for _, name := range names {
		words = append(words, name.Name)
	}
	return strings.Join(words, " ")
}

func TestScan(t *testing.T) {
	for _, c := range shaders {
		s := Scan([]byte(c.source))
		if got, want := [3]string{joined(s.Uniforms), joined(s.Inputs), joined(s.Includes)}, [3]string{c.uniforms, c.inputs, c.includes}; got != want {
			t.Errorf("%s: uniforms, inputs and includes are %q, want %q", c.name, got, want)
		}
	}
}

func TestMacrosHoldTheWordsOfDefinesOnly(t *testing.T) {
	if got := joined(Scan([]byte("#if A\n#define TINT uniform vec4 tint\n#endif\nTINT;")).Macros); got != "TINT uniform vec4 tint" {
		t.Errorf("got %q", got)
	}
}

func TestHasCode(t *testing.T) {
	for source, want := range map[string]bool{"": false, "\uFEFF \r\n// a\n/* b */": false, "#version 140": false, `#include "a"`: true, "void main() {}": true} {
		if got := Scan([]byte(source)).HasCode; got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}

// FuzzScan holds what rewriting a shader relies on: each name is the text of its span, and the spans ascend.
func FuzzScan(f *testing.F) {
	for _, c := range shaders {
		f.Add([]byte(c.source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		s := Scan(source)
		for _, names := range [][]Name{s.Includes, s.Uniforms, s.Inputs, s.Macros} {
			end := 0
			for _, n := range names {
				if n.Name == "" || n.Span.Start < end || n.Span.End > len(source) || string(source[n.Span.Start:n.Span.End]) != n.Name {
					t.Fatalf("%q has the span %v, after one that ends at %d", n.Name, n.Span, end)
				}
				end = n.Span.End
			}
		}
	})
}
