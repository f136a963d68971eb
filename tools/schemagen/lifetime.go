package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// lifetime holds two releases, each packed as package schema does: a byte for each of its three numbers.
type lifetime struct{ since, removed uint32 }

// take reads the options since=RELEASE and removed=RELEASE, and returns the others.
func (l *lifetime) take(options []string) (rest []string, err error) {
	for _, option := range options {
		switch name, release, _ := strings.Cut(option, "="); name {
		case "since":
			l.since, err = packRelease(release)
		case "removed":
			l.removed, err = packRelease(release)
		default:
			rest = append(rest, option)
		}
		if err != nil {
			return nil, err
		}
	}
	if l.removed != 0 && l.removed <= l.since {
		return nil, errors.New("removed must come after since")
	}
	return rest, nil
}

func packRelease(text string) (packed uint32, err error) {
	parts := strings.Split(text, ".")
	for _, part := range parts {
		number, err := strconv.ParseUint(part, 10, 8)
		if err != nil || len(parts) != 3 {
			return 0, fmt.Errorf("release %q must have three numbers, as in 1.13.0", text)
		}
		packed = packed<<8 | uint32(number)
	}
	return packed, nil
}

func (l lifetime) code() string {
	if l == (lifetime{}) {
		return ""
	}
	return fmt.Sprintf("Lifetime{%#x, %#x}", l.since, l.removed)
}
