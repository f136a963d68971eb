// Package starters holds a material and its shaders for each built-in material that refold can stand in for.
package starters

import "embed"

// Files has NAME.material, NAME.vp and NAME.fp for each. A material's programs are left empty.
//
//go:embed *.material *.vp *.fp
var Files embed.FS
