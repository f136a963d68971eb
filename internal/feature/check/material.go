package check

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/glslscan"
)

var (
	undeclared = doubt("shader-undeclared", "A material's constant, sampler or attribute is not declared in its shaders.",
		"The names must match exactly, or the value never arrives. Uniform blocks and included files are searched too.")
	instancingSpace = doubt("instancing-space", "A vertex program takes mtx_world or mtx_normal as an input, but vertex_space is not local.",
		"For models, Defold fills those inputs in instanced drawing, which needs vertex_space=local. A material for sprites or particles is not judged.")
)

// A shader is what a program declares, with all that it includes.
type shader struct {
	uniforms, inputs, macros []string
	values                   []string // the uniforms that are not blocks
	files                    []*project.File
	samplesArrays            bool
	complete                 bool // every file was read, and there is code
}

func (p *pass) shaderAt(resource string) *shader {
	f := p.project.Resolve(resource).File
	if f == nil {
		return &shader{}
	}
	return p.shaders.get(f, func() *shader {
		s := &shader{complete: true}
		s.declare(glslscan.Scan(s.expand(f)))
		return s
	})
}

// expand returns a file's text with that of each included file below its #include, which may stand inside a block.
func (s *shader) expand(f *project.File) []byte {
	content, err := f.Bytes()
	s.files, s.complete = append(s.files, f), s.complete && err == nil && len(content) > 0
	var whole []byte
	at := text.BOMLength(content)
	for _, r := range paths.Of(f) {
		if target := r.Target(); target == nil {
			s.complete = false
		} else if !slices.Contains(s.files, target) {
			_, below, _ := bytes.Cut(content[r.Span.End:], []byte("\n"))
			end := len(content) - len(below)
			whole = append(append(whole, content[at:end]...), '\n')
			whole, at = append(append(whole, s.expand(target)...), '\n'), end
		}
	}
	return append(whole, content[at:]...)
}

func (s *shader) declare(scanned *glslscan.Shader) {
	s.complete, s.samplesArrays = s.complete && scanned.HasCode, scanned.SamplesArrays
	for _, name := range scanned.Uniforms {
		if s.uniforms = append(s.uniforms, name.Name); !slices.Contains(scanned.Blocks, name) {
			s.values = append(s.values, name.Name)
		}
	}
	for _, name := range scanned.Macros {
		s.macros = append(s.macros, name.Name)
	}
	for _, name := range scanned.Inputs {
		s.inputs = append(s.inputs, name.Name)
	}
}

// instanceInput returns where mtx_world or mtx_normal is an input, with that name as its message, or nil.
func (s *shader) instanceInput() *diag.Finding {
	isMatrix := func(name string) bool { return name == "mtx_world" || name == "mtx_normal" }
	for i := 0; i < len(s.files) && slices.ContainsFunc(s.inputs, isMatrix); i++ {
		content, _ := s.files[i].Bytes() // one that cannot be read declares nothing
		for _, name := range glslscan.Scan(content).Inputs {
			if isMatrix(name.Name) {
				f := s.files[i].FindingOver(name.Span)
				f.Message = name.Name
				return f
			}
		}
	}
	return nil
}

func (p *pass) material(material document.Node) {
	vertex, fragment := p.shaderAt(material.String("vertex_program")), p.shaderAt(material.String("fragment_program"))
	// The programs are linked, so a uniform may stand in either. A built-in one cannot be read, and may have any.
	for _, list := range []string{"vertex_constants", "fragment_constants", "samplers"} {
		own, other := fragment, vertex
		if list == "vertex_constants" {
			own, other = vertex, fragment
		}
		if own.complete && (other.complete || p.isBuiltin(material, other == vertex)) {
			p.declared(withoutSpares(material, list, own), slices.Concat(own.uniforms, other.uniforms), slices.Concat(own.macros, other.macros), "uniform")
		}
	}
	if vertex.complete {
		p.declared(material.List("attributes"), vertex.inputs, vertex.macros, "vertex input")
	}
	if input := vertex.instanceInput(); input != nil && material.String("vertex_space") != "VERTEX_SPACE_LOCAL" && !isForBillboards(material, input.Message) {
		p.report(instancingSpace, material.Get("vertex_space").Or(at(material, "vertex_program")), "the vertex program takes %s as an input, which needs vertex_space: VERTEX_SPACE_LOCAL", input.Message).
			Related = input.AsRelated("declared here")
	}
}

// isForBillboards is true of a material for sprites and particles, which get the matrix with each vertex, in world space.
func isForBillboards(material document.Node, matrix string) bool {
	tags := material.Strings("tags")
	return !slices.Contains(tags, "model") && (material.Find("attributes", matrix).Exists() || slices.Contains(tags, "tile") || slices.Contains(tags, "particle"))
}

// withoutSpares leaves out the matrices that the engine offers to a program that has all its uniforms.
// Working games keep such constants from the material that they copied, and no name can have been mistyped.
func withoutSpares(material document.Node, list string, program *shader) []document.Node {
	entries := material.List(list)
	isUnset := func(name string) bool {
		return !material.Find("vertex_constants", name).Exists() && !material.Find("fragment_constants", name).Exists() && !material.Find("samplers", name).Exists()
	}
	if list == "samplers" || len(program.values) == 0 || slices.ContainsFunc(program.values, isUnset) {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(entries), func(constant document.Node) bool {
		return !strings.HasPrefix(constant.String("type"), "CONSTANT_TYPE_USER")
	})
}

func (p *pass) isBuiltin(material document.Node, vertex bool) bool {
	name := "fragment_program"
	if vertex {
		name = "vertex_program"
	}
	return strings.HasPrefix(material.String(name), "/builtins/")
}

func (p *pass) compute(compute document.Node) {
	if program := p.shaderAt(compute.String("compute_program")); program.complete {
		p.declared(slices.Concat(compute.List("constants"), compute.List("samplers")), program.uniforms, program.macros, "uniform")
	}
}

func (p *pass) declared(entries []document.Node, names, macros []string, what string) {
	for _, entry := range entries {
		// A name may reach into a struct or an array, as in light.colour or bones[0].
		name := entry.Key()
		if end := strings.IndexAny(name, ".["); end > 0 {
			name = name[:end]
		}
		if name != "" && !slices.Contains(names, name) && !slices.Contains(macros, name) {
			p.report(undeclared, entry.Get("name"), "the shaders declare no %s %q%s", what, name, diag.DidYouMean(diag.Nearest(name, names)))
		}
	}
}
