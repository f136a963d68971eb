package project

import (
	"fmt"
	"os"
	"strings"
)

// GitBashFault refuses an argument that began with a slash until Git Bash put its own folder in front.
func GitBashFault(given string) error {
	path := strings.ReplaceAll(given, `\`, "/")
	if len(path) < 3 || path[1:3] != ":/" {
		return nil
	}
	for _, folder := range []string{":/Program Files/Git/", ":/Program Files (x86)/Git/", "/AppData/Local/Programs/Git/", "/scoop/apps/git/current/"} {
		if _, rest, mangled := strings.Cut(path, folder); mangled {
			if _, err := os.Stat(given); err != nil {
				return fmt.Errorf("Git Bash turned /%s into %s; set MSYS_NO_PATHCONV=1, or leave out the leading slash", rest, given) //nolint:staticcheck // starts with a name
			}
		}
	}
	return nil
}
