// Package glslscan finds what a shader declares and includes. It reads tokens rather
// than a grammar, and takes every branch of the preprocessor, so it never fails.
package glslscan

import (
	"bytes"
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// Name is a declared name or an included path, with its place.
type Name struct {
	Name string
	Span text.Span
}

// Shader is what one source file says.
type Shader struct {
	Includes []Name
	Uniforms []Name // plain ones, blocks, and the members of blocks
	Blocks   []Name // those of the uniforms that only hold others
	Inputs   []Name // in and attribute variables
	Macros   []Name // names in #define lines, which may expand to declarations
	HasCode  bool   // there is more than comments and white space
	// SamplesArrays says that the code has a sampler2DArray, which takes the pages of an atlas.
	SamplesArrays bool
}

// Scan reads a shader.
func Scan(src []byte) *Shader {
	s := &Shader{}
	tokens := s.tokens(src)
	s.HasCode = len(tokens)+len(s.Includes) > 0
	s.SamplesArrays = slices.ContainsFunc(tokens, func(token Name) bool { return token.Name == "sampler2DArray" })
	for at := 0; at < len(tokens); {
		at = s.statement(tokens, at)
	}
	return s
}

// tokens returns the words and marks of the code, and notes the directives on the way.
func (s *Shader) tokens(src []byte) []Name {
	const usualBytes = 5 // for each token
	tokens, code, directive := make([]Name, 0, min(len(src)/usualBytes, 1000)), string(src), ""
	for at := text.BOMLength(src); at < len(src); {
		c, end := src[at], at+1
		switch rest := src[at:]; {
		case bytes.HasPrefix(rest, []byte("//")):
			end = at + until(rest, "\n")
		case bytes.HasPrefix(rest, []byte("/*")):
			end = min(at+2+until(rest[2:], "*/")+2, len(src))
		case c == '\\': // joins the next line to a directive
			end = min(at+until(rest, "\n")+1, len(src))
		case c == '\n':
			directive = ""
		case c <= ' ':
		case c == '#' && directive == "":
			directive = "#"
		case directive == "include" && (c == '"' || c == '<'):
			line := rest[1:until(rest, "\n")]
			closer := c
			if c == '<' {
				closer = '>'
			}
			if length := bytes.IndexByte(line, closer); length > 0 {
				s.Includes = append(s.Includes, Name{string(line[:length]), text.Span{Start: at + 1, End: at + 1 + length}})
			}
			end += len(line)
		default:
			for isWord(c) && end < len(src) && isWord(src[end]) {
				end++
			}
			switch token := (Name{code[at:end], text.Span{Start: at, End: end}}); directive {
			case "":
				tokens = append(tokens, token)
			case "#":
				directive = token.Name
			case "define":
				s.Macros = append(s.Macros, token)
			}
		}
		at = end
	}
	return tokens
}

func until(src []byte, end string) int {
	if i := bytes.Index(src, []byte(end)); i >= 0 {
		return i
	}
	return len(src)
}

func isWord(c byte) bool { return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// statement reads one declaration or function at the top level, and returns where the next starts.
func (s *Shader) statement(tokens []Name, at int) int {
	var into *[]Name
	brackets, braces, inValue := 0, 0, false
	for ; at < len(tokens); at++ {
		switch word := tokens[at].Name; {
		case word == "(" || word == "[":
			brackets++
		case word == ")" || word == "]":
			brackets = max(brackets-1, 0)
		case word == "{":
			braces++
		case word == "}":
			if braces--; braces <= 0 && into == nil {
				return at + 1
			}
		case word == ";" && braces <= 0:
			return at + 1
		case word == "uniform" && into == nil: // no function holds one, so any open brace came from a second #if branch
			into, brackets, braces, inValue = &s.Uniforms, 0, 0, false
		case brackets > 0 || braces > 0 && into == nil:
		case word == "=" || word == "," && braces == 0:
			inValue = word == "="
		case inValue:
		case word == "buffer" && into == nil:
			into = &s.Uniforms
		case into == nil && (word == "in" || word == "attribute"):
			into = &s.Inputs
		case into != nil && isWord(word[0]) && at+1 < len(tokens) && slices.Contains([]string{";", ",", "[", "=", "{"}, tokens[at+1].Name):
			*into = append(*into, tokens[at])
			if into == &s.Uniforms && tokens[at+1].Name == "{" {
				s.Blocks = append(s.Blocks, tokens[at])
			}
		}
	}
	return at
}
