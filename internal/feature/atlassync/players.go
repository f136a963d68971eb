package atlassync

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/model"
)

// judgePlayers refuses a move after which something would need both atlases, and warns where that may be so.
func (o *atlasMove) judgePlayers(c *verb.Call, from model.Scope, moved []index.Definition) error {
	refusal := index.Refusal{Advice: "nothing was written; move all that one sprite or node plays together, or give --force to go on"}
	seen := map[diag.Place]bool{}
	report := func(at diag.Finding, sure bool, message string) {
		if at.Severity, at.Message = diag.Warning, message; sure && !o.Force {
			at.Severity = diag.Error
			if !slices.ContainsFunc(refusal.Findings, func(f diag.Finding) bool { return f.Place == at.Place }) {
				refusal.Findings = append(refusal.Findings, at)
			}
		} else if !seen[at.Place] {
			c.Leftovers, seen[at.Place] = append(c.Leftovers, at), true
		}
	}
	uses, err := c.Index.Referrers(from.File)
	if err != nil {
		return err
	}
	for _, u := range uses {
		if holder := u.Node.Parent(); !slices.ContainsFunc([]string{"Sprite", "SpriteTexture", "Emitter", "GuiTexture"}, holder.Is) {
			report(*u.Finding(), true, fmt.Sprintf("this takes %s as a whole, so it may need what is moved", from.File.Name))
		}
	}
	moves := map[string]bool{}
	for _, d := range moved {
		moves[d.Name] = true
	}
	names := index.Listed(index.Animation, index.Scope{File: from.File, Block: from.Root}).Names()
	for _, play := range luanames.Plays(c.Index, from.File) {
		if message, sure := conflict(play, names, moves); message != "" {
			report(*play.At, sure, message)
		}
	}
	if len(refusal.Findings) > 0 {
		return &refusal
	}
	return nil
}

// conflict says how a play may need one atlas on a sprite or node that has the other, and whether it surely does.
func conflict(play luanames.Play, names []string, moves map[string]bool) (message string, sure bool) {
	_, known := play.Name.Known()
	for _, name := range names {
		if !play.Name.Matches(name) {
			continue
		}
		differs := func(p luanames.Player) bool { return moves[p.Animation] != moves[name] }
		i := slices.IndexFunc(play.Players, differs)
		if i < 0 {
			continue
		}
		fate := map[bool]string{true: "moves", false: "stays"}
		p, suitsNone := play.Players[i], !slices.ContainsFunc(play.Players, func(p luanames.Player) bool { return !differs(p) })
		if sure = play.Sure && !play.Name.IsUnknown() || known && suitsNone && moves[name]; p.Animation == "" {
			return fmt.Sprintf("this may play %q, which moves, on %s, which keeps the old atlas", name, p.Name), sure
		} else if sure {
			return fmt.Sprintf("%s would need both atlases: it starts with %q, which %s, and this plays %q, which %s", p.Name, p.Animation, fate[!moves[name]], name, fate[moves[name]]), true
		}
		return fmt.Sprintf("%s may need both atlases: it starts with %q, which %s, and this may play %q, which %s", p.Name, p.Animation, fate[!moves[name]], name, fate[moves[name]]), false
	}
	return "", false
}
