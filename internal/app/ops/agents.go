package ops

import (
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/feature/agents"
)

func initAgentsOp() *Op {
	return &Op{
		Name: "init agents", Group: Setup, Effect: Rewrites, new: func() handler { return new(initAgents) },
		Summary:  "Set a project up for coding agents",
		Details:  "Writes " + agents.SkillPath + " and adds refold's server to " + agents.ServersPath + ", keeping what is there.",
		Examples: []string{"init agents"},
	}
}

type initAgents struct{ force bool }

func (o *initAgents) params() []Param {
	return []Param{toggle("force", &o.force, "replace a skill page that differs from this version's")}
}

func (o *initAgents) run(c *call) (Result, error) {
	top := c.top()
	skill, err := c.Derived(filepath.Join(top, agents.SkillPath))
	if err != nil {
		return nil, err
	}
	if present, _ := skill.Bytes(); o.force || !skill.Exists() {
		skill.Write([]byte(agents.Skill))
	} else if strings.ReplaceAll(string(present), "\r\n", "\n") != agents.Skill {
		c.Notef("%s differs from this version's page, and was kept; --force replaces it", skill.Name)
	}
	servers, err := c.Derived(filepath.Join(top, agents.ServersPath))
	if err != nil {
		return nil, err
	}
	config, err := servers.Bytes()
	if err != nil && servers.Exists() {
		return nil, err
	}
	if config, err = agents.WithServer(config); err != nil {
		return nil, inJSONFile(servers.Name, err)
	}
	servers.Write(config)
	return nil, nil
}
