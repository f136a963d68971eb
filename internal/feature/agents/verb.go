package agents

import (
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/feature/verb"
)

// Ops returns init agents.
func Ops() []*verb.Op { return []*verb.Op{initAgentsOp()} }

func initAgentsOp() *verb.Op {
	return &verb.Op{
		Name: "init agents", Group: verb.Setup, Effect: verb.Rewrites, New: func() verb.Handler { return new(initAgents) },
		Summary:  "Set a project up for coding agents",
		Details:  "Writes " + SkillPath + " and adds refold's server to " + ServersPath + ", keeping what is there.",
		Examples: []string{"init agents"},
	}
}

type initAgents struct{ force bool }

func (o *initAgents) Params() []verb.Param {
	return []verb.Param{verb.Switch("force", &o.force, "replace a skill page that differs from this version's")}
}

func (o *initAgents) Run(c *verb.Call) (verb.Result, error) {
	top := c.Top()
	skill, err := c.Derived(filepath.Join(top, SkillPath))
	if err != nil {
		return nil, err
	}
	if present, _ := skill.Bytes(); o.force || !skill.Exists() {
		skill.Write([]byte(Skill))
	} else if strings.ReplaceAll(string(present), "\r\n", "\n") != Skill {
		c.Notef("%s differs from this version's page, and was kept; --force replaces it", skill.Name)
	}
	servers, err := c.Derived(filepath.Join(top, ServersPath))
	if err != nil {
		return nil, err
	}
	config, err := servers.Bytes()
	if err != nil && servers.Exists() {
		return nil, err
	}
	if config, err = WithServer(config); err != nil {
		return nil, verb.InJSONFile(servers.Name, err)
	}
	servers.Write(config)
	return nil, nil
}
