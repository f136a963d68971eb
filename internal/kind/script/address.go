package script

import "strings"

// Address is [socket:][path][#component] taken apart. Any part may be unknown, or known in part.
type Address struct {
	// An empty Socket is the script's world. An empty Path is the script's object, also where "." was written.
	// An empty Component is the object as a whole.
	Socket, Path, Component Text
	// OwnScript is set for the script's own component: "#", "", nil and msg.url().
	OwnScript bool
	// AsIs is set when a Path without a leading slash is not relative, and so names nothing:
	// after a socket, and in a hash.
	AsIs bool
	// Spawner is set for an object that a factory returned, and is that factory's address.
	// Path is then unknown, or for a collection factory the object's path in the prototype.
	Spawner *Address
	// Fault says why the engine refuses the address. The parts are then unknown.
	Fault string
}

func unknownAddress() *Address {
	return &Address{Socket: unknownText(), Path: unknownText(), Component: unknownText()}
}

// ParseAddress takes a plain string apart. The Offset of each part's piece is its place in s.
func ParseAddress(s string) *Address { return addressOf(Text{Pieces: []Piece{{Value: s}}}) }

// addressOf takes a string or a hash apart. An unknown run is taken to hold no ":" or "#", unless it leads.
func addressOf(t Text) *Address {
	if t.IsUnknown() {
		return unknownAddress()
	}
	if t.Hashed {
		return &Address{Path: t, AsIs: true}
	}
	s := t.String()
	colon, sharp := strings.IndexByte(s, ':'), strings.IndexByte(s, '#')
	fault := ""
	switch {
	case s == "" || s == "#":
		return &Address{OwnScript: true}
	case s == ".":
		return &Address{}
	case strings.Count(s, ":") > 1:
		fault = `it has more than one ":"`
	case strings.Count(s, "#") > 1:
		fault = `it has more than one "#"`
	case sharp >= 0 && colon > sharp:
		fault = `its ":" comes after its "#"`
	}
	if fault != "" {
		a := unknownAddress()
		a.Fault = fault
		return a
	}
	if sharp < 0 {
		sharp = len(s)
	}
	a := &Address{Socket: t.Slice(0, colon), Path: t.Slice(colon+1, sharp), Component: t.Slice(sharp+1, len(s)), AsIs: colon > 0}
	if colon < 0 && t.Slice(0, 1).IsUnknown() {
		a.Socket = unknownText()
	}
	return a
}

// IsKnown reports whether every part is known. A spawned object's address never is.
func (a *Address) IsKnown() bool {
	_, socket := a.Socket.Known()
	_, path := a.Path.Known()
	_, component := a.Component.Known()
	return socket && path && component && a.Spawner == nil
}

// String spells the address for a message.
func (a *Address) String() string {
	s := a.Path.String()
	if !a.Socket.IsEmpty() {
		s = a.Socket.String() + ":" + s
	}
	if a.OwnScript || !a.Component.IsEmpty() {
		s += "#" + a.Component.String()
	}
	if s == "" {
		return "."
	}
	return s
}
