package schema

import (
	"fmt"
	"strconv"
	"strings"
)

// Release is a release of Defold, such as 1.13.2, or a line of them, such as 1.13. Releases compare
// as numbers, and a line comes after each of its releases. Zero means that the release is not known.
type Release uint32

// wholeLine stands in the place of a line's third number.
const wholeLine = 0xff

// ParseRelease reads 1.13 or 1.13.2. Empty text gives zero.
func ParseRelease(text string) (Release, error) {
	if text == "" {
		return 0, nil
	}
	var release Release
	parts := strings.Split(text, ".")
	valid := len(parts) == 2 || len(parts) == 3
	for _, part := range parts {
		number, err := strconv.ParseUint(part, 10, 8)
		release, valid = release<<8|Release(number), valid && err == nil && number != wholeLine
	}
	if len(parts) == 2 {
		release = release<<8 | wholeLine
	}
	if !valid || release>>16 == 0 {
		return 0, fmt.Errorf("%q is not a version of Defold, such as 1.13 or 1.13.2", text)
	}
	return release, nil
}

func (r Release) String() string {
	switch {
	case r == 0:
		return ""
	case r&wholeLine == wholeLine:
		return fmt.Sprintf("%d.%d", r>>16, r>>8&0xff)
	}
	return fmt.Sprintf("%d.%d.%d", r>>16, r>>8&0xff, r&0xff)
}

// first returns the release itself, or the first of a line.
func (r Release) first() Release {
	if r&wholeLine == wholeLine {
		return r &^ wholeLine
	}
	return r
}

// Lifetime says which releases have something. The zero Lifetime is every release.
type Lifetime struct {
	Since   Release // the first that has it
	Removed Release // the first that lacks it again
}

// ParseLifetime takes the words since=RELEASE and removed=RELEASE out of a table's row, and returns the others.
func ParseLifetime(words []string) (l Lifetime, rest []string, err error) {
	for _, word := range words {
		switch name, release, _ := strings.Cut(word, "="); name {
		case "since":
			l.Since, err = ParseRelease(release)
		case "removed":
			l.Removed, err = ParseRelease(release)
		default:
			rest = append(rest, word)
		}
		if err != nil {
			return l, nil, err
		}
	}
	return l, rest, nil
}

// Lacks reports whether a project's release is known not to have the thing. A line lacks only what none of its releases has.
func (l Lifetime) Lacks(r Release) bool {
	return r != 0 && (r < l.Since || l.Removed != 0 && r.first() >= l.Removed)
}

// Gone reports whether the thing is removed from the newest release that r may mean.
func (l Lifetime) Gone(r Release) bool { return l.Removed != 0 && (r == 0 || r >= l.Removed) }

// Offered reports whether the thing is worth suggesting to a project.
func (l Lifetime) Offered(r Release) bool { return !l.Lacks(r) && !l.Gone(r) }

// Describe returns a sentence for the reference, or nothing for what every release has.
func (l Lifetime) Describe() string {
	switch {
	case l.Since != 0 && l.Removed != 0:
		return fmt.Sprintf("Added in Defold %s and removed in %s.", l.Since, l.Removed)
	case l.Since != 0:
		return fmt.Sprintf("Added in Defold %s.", l.Since)
	case l.Removed != 0:
		return fmt.Sprintf("Removed in Defold %s.", l.Removed)
	}
	return ""
}

// A format is a kind of file that Defold imports, such as an image, which only some releases read.
type format struct {
	Extension string
	Lifetime  Lifetime
	Help      string
}

// ExtensionLifetime says which releases read files with that extension. Advice says what to use in the others.
func ExtensionLifetime(extension string) (l Lifetime, advice string) {
	for _, f := range formats {
		if f.Extension == extension {
			return f.Lifetime, f.Help
		}
	}
	if t := TypeByExtension(extension); t != nil {
		l = t.Lifetime
	}
	return l, ""
}
