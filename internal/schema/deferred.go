package schema

import "sync"

// Deferred returns a catalog that calls load only once it is asked about a type that an extension may add or redefine.
// Its objects and collections hold on to it, so that one with only the engine's components costs no load.
func Deferred(load func() *Catalog) *Catalog {
	c := &Catalog{load: sync.OnceValue(load), types: []Type{*TypeByExtension("go"), *TypeByExtension("collection")}}
	for i := range c.types {
		c.types[i].catalog = c
	}
	return c
}

// Loaded returns the catalog that a deferred one stands for, and any other itself.
func (c *Catalog) Loaded() *Catalog {
	if c != nil && c.load != nil {
		return c.load()
	}
	return c
}

func (c *Catalog) deferredType(extension string) *Type {
	if IsOpen(extension) {
		return c.load().TypeByExtension(extension)
	} else if holder := findType(c.types, extension); holder != nil {
		return holder
	}
	return TypeByExtension(extension)
}

// IsOpen reports whether a library may say what files with an extension hold: the engine does not, and no other format has it.
func IsOpen(extension string) bool {
	if kind := TypeByExtension(extension); kind != nil {
		return kind.Library != ""
	}
	switch extension {
	case "", "project", "settings", "properties", "ini", "defignore", "manifest", "appmanifest", "script_api",
		"script", "gui_script", "render_script", "editor_script", "lua", "vp", "fp", "cp", "glsl",
		"png", "jpg", "jpeg", "tga", "ktx2", "gif", "svg", "webp", "ico", "icns", "psd", "ase", "aseprite",
		"wav", "ogg", "opus", "mp3", "ttf", "otf", "fnt", "gltf", "glb", "dae", "bin", "buffer", "blend",
		"spinejson", "skel", "riv", "tpinfo", "tps", "tmx", "tsx", "tmj", "tsj", "ldtk",
		"json", "xml", "yml", "yaml", "toml", "csv", "txt", "md", "html", "css", "js", "plist", "der", "zip", "tmp",
		"proto", "clj", "java", "jar", "c", "cpp", "h", "m", "mm", "a", "so", "lib", "dll", "dylib", "sh", "py", "bat":
		return false
	}
	return true
}

// KindOf says whether one of Defold's own full names is that of a built-in Block or Enum. It returns 0 for neither.
func KindOf(proto string) Kind {
	if _, found := last(len(messages), func(i uint16) bool { return messages[i].Proto == proto }); found {
		return Block
	} else if _, found := last(len(enums), func(i uint16) bool { return enums[i].Proto == proto }); found {
		return Enum
	}
	return 0
}
