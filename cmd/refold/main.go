// Command refold creates, edits and checks the files of a Defold project.
package main

import (
	"os"

	"github.com/refold/refold/internal/app/cli"
)

func main() {
	paceCollector()
	os.Exit(cli.Main())
}
