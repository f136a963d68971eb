package document

// IsNew reports whether an edit added the node, so that it has no place in the source.
func (n Node) IsNew() bool { return n.l != nil && n.l.IsNew(n.id) }

// In returns the node's twin in another document that was parsed from the same bytes.
// What an edit added has none.
func (n Node) In(other *Document) Node {
	if n.l == nil || n.IsNew() {
		return Node{}
	}
	root := other.Root()
	if n.l.host.Exists() {
		root = n.l.host.In(other).Opened()
	}
	if !root.Exists() {
		return Node{}
	}
	return Node{root.l, n.id}
}
