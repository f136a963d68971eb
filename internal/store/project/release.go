package project

import "github.com/refold/refold/internal/schema"

// Release returns the project's release of Defold, or zero if .refold.ini gives none.
func (p *Project) Release() schema.Release {
	release, _ := schema.ParseRelease(p.Config().Version) // a malformed version is the file's own error
	return release
}
