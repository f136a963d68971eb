// Package verb is what a feature needs to offer a verb: the declaration, its arguments, and the call that it works in.
// A verb neither prints nor writes. It stages changes in the call's workspace, and the runner judges and commits them.
package verb

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// Effect is what an operation does to files.
type Effect uint8

// The effects.
const (
	Reads     Effect = iota
	Edits            // It changes what files say, so the result is judged by the rules of check.
	Rewrites         // It writes files without changing what they mean, or writes no Defold file.
	Downloads        // It uses the network and fills a cache by itself, so it is run only alone and by name.
)

// The groups of the help page, in order.
const (
	Looking = "Look"
	Editing = "Edit"
	Tidying = "Check and tidy"
	Setup   = "Set up"
)

// Op declares one verb. The command line, apply, MCP and the reference are all made from it.
type Op struct {
	Name     string   // one word, or two such as "tiles fill"
	Synonyms []string // words that people try instead, which get the name as a suggestion
	Group    string
	Summary  string
	Details  string
	Examples []string // command lines without "refold", which run in order in the example project
	Effect   Effect
	// Compares says that exit status 1 is an answer, such as differences or conflicts, so a call that fails exits with 2.
	Compares bool
	// ForThings is the verb that does to a thing in a file what this one does to files.
	ForThings string
	// ForFiles is the verb that does to files what this one does to a thing in a file.
	ForFiles string
	// New returns a handler that holds the default arguments.
	New func() Handler
}

// A Handler holds the arguments of one call. Params binds them to its fields before Run is called.
type Handler interface {
	Params() []Param
	Run(c *Call) (Result, error)
}

// Params describes the operation's arguments.
func (o *Op) Params() []Param { return o.New().Params() }

// NotForThings refuses a call that names a thing in a file. Arguments is what to give the other verb, if that is known.
func (o *Op) NotForThings(arguments string) error {
	return diag.Usagef("%s takes files and folders; for a thing in a file, use %q: refold %[2]s %s", o.Name, o.ForThings, cmp.Or(arguments, "FILE TARGET …"))
}

// Table is a list of operations, in the order of the help page.
type Table []*Op

// Lookup finds an operation. Its words may be joined by a space, "_", "-" or ".".
func (t Table) Lookup(name string) (*Op, error) {
	wanted := strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace(name)
	if i := slices.IndexFunc(t, func(o *Op) bool { return o.Name == wanted }); i >= 0 {
		return t[i], nil
	}
	if meant := t.Synonyms()[wanted]; meant != "" {
		return nil, diag.Usagef("no operation %q%s", name, diag.DidYouMean(meant))
	}
	names := make([]string, len(t))
	for i, o := range t {
		names[i] = o.Name
	}
	return nil, diag.Usagef("no operation %q%s", name, diag.Suggest(wanted, names))
}

// Synonyms maps the words that people try to the name of the verb that they want.
func (t Table) Synonyms() map[string]string {
	meant := map[string]string{}
	for _, o := range t {
		for _, word := range o.Synonyms {
			meant[word] = o.Name
		}
	}
	return meant
}
