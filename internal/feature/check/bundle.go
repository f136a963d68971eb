package check

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
)

var bundleFolder = doubt("bundle-folder", "A folder of bundle_resources has no folder for a platform.",
	"Defold copies only what is in its folders named common, android, ios, osx, win32, linux or web, or such as x86_64-linux. Move the files into one.")

func (p *pass) bundleResources(r index.Use) {
	workspace, folder := p.file.Workspace(), p.project.Path(r.Name)
	isPlatform := func(name string) bool {
		system := name[strings.LastIndexByte(name, '-')+1:]
		return slices.Contains([]string{"common", "android", "ios", "osx", "macos", "win32", "linux", "web", "nx64", "ps4", "ps5", "xbone"}, system) &&
			workspace.IsFolder(p.project.Path(r.Name+"/"+name))
	}
	// A folder that only a library has is not on the disk.
	if workspace.IsFolder(folder) && !slices.ContainsFunc(workspace.Entries(folder), isPlatform) {
		p.reportAt(bundleFolder, r, r.Name+" has no folder named common or for a platform, so nothing of it is bundled")
	}
}
