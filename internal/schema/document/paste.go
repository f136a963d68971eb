package document

// Paste makes a scalar, or a block that was just added, say what the same field of an unedited document says, in the same bytes.
func (n Node) Paste(source Node) {
	n.l.doc.learnHabit()
	n.l.Paste(n.id, source.l.Tree, source.id)
	switch {
	case n.IsBlock():
		delete(n.l.indexes, n.id)
		n.l.mentions = nil
		n.l.bind(n.id, n.Message())
		n.rekey()
	case n.Field() != nil:
		n.changed()
	}
}
