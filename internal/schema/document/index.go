package document

import (
	"cmp"
	"sync"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// indexFrom is the number of fields above which a block is indexed, so that
// thousands of look-ups and additions in one list take linear time.
const indexFrom = 48

type index struct {
	// By field. Either may be a removed node, which still marks the place. First is Root when it is not known.
	first, last []pbtext.ID

	sorted []pbtext.ID // what addSorted has added, by key

	mutex sync.Mutex // readers build keys
	keys  map[*schema.Field]*keyIndex
}

type keyIndex struct {
	first      map[string]pbtext.ID // entries go stale; Find checks them
	duplicates map[string]bool      // keys that two entries have had at once, for which Find must search
}

func (l *layer) buildIndex(block pbtext.ID, message *schema.Message) {
	ix := &index{first: make([]pbtext.ID, len(message.Fields)), last: make([]pbtext.ID, len(message.Fields))}
	for id := l.First(block); id != pbtext.Root; id = l.Next(id) {
		if f := l.catalog.FieldByID(l.Tag(id)); f != nil {
			ix.first[f.Index], ix.last[f.Index] = cmp.Or(ix.first[f.Index], id), id
		}
	}
	if l.indexes == nil {
		l.indexes = map[pbtext.ID]*index{}
	}
	l.indexes[block] = ix
}

// placed records that a value of the field now stands behind a sibling.
func (ix *index) placed(l *layer, f *schema.Field, id, after pbtext.ID) {
	switch {
	case ix.last[f.Index] == pbtext.Root:
		ix.first[f.Index], ix.last[f.Index] = id, id
	case ix.last[f.Index] == after:
		ix.last[f.Index] = id
	case after == pbtext.Root || l.Tag(after) != f.ID:
		ix.first[f.Index] = pbtext.Root
	}
}

// each yields the values of a field, without a look at the long lists around them.
func (ix *index) each(n Node, f *schema.Field, yield func(Node) bool) {
	if ix.last[f.Index] == pbtext.Root {
		return
	}
	id := ix.first[f.Index]
	if id == pbtext.Root {
		id = n.l.First(n.id)
	}
	for ; id != pbtext.Root; id = n.l.Next(id) {
		if n.l.Tag(id) == f.ID && !n.l.Removed(id) && !yield(Node{n.l, id}) || id == ix.last[f.Index] {
			return
		}
	}
}

func (n Node) index() *index {
	if n.l == nil || n.l.indexes == nil {
		return nil
	}
	return n.l.indexes[n.id]
}

// Find returns the first entry of a list that has the key, which is usually its id or name.
func (n Node) Find(list, key string) Node {
	f := n.field(list)
	if f == nil {
		return Node{}
	}
	if ix := n.index(); ix != nil && !n.l.repeats {
		ix.mutex.Lock()
		defer ix.mutex.Unlock()
		keys := n.keys(ix, f)
		if id, listed := keys.first[key]; !keys.duplicates[key] {
			if entry := (Node{n.l, id}); listed && !n.l.Removed(id) && entry.Key() == key {
				return entry
			}
			return Node{}
		}
	}
	for entry := range n.Each(list) {
		if entry.Key() == key {
			return entry
		}
	}
	return Node{}
}

func (n Node) keys(ix *index, f *schema.Field) *keyIndex {
	if keys := ix.keys[f]; keys != nil {
		return keys
	}
	keys := &keyIndex{first: map[string]pbtext.ID{}, duplicates: map[string]bool{}}
	for entry := range n.Each(f.Name) {
		keys.note(entry)
	}
	if ix.keys == nil {
		ix.keys = map[*schema.Field]*keyIndex{}
	}
	ix.keys[f] = keys
	return keys
}

func (k *keyIndex) note(entry Node) {
	key := entry.Key()
	if id, taken := k.first[key]; taken && id != entry.id && !entry.l.Removed(id) && (Node{entry.l, id}).Key() == key {
		k.duplicates[key] = true
		return
	}
	k.first[key] = entry.id
}

// rekey tells the index that a list entry is new or has a new key.
func (n Node) rekey() {
	if ix := n.Parent().index(); ix != nil && n.id != pbtext.Root {
		if keys := ix.keys[n.Field()]; keys != nil {
			keys.note(n)
		}
	}
}
