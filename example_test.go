package refold_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/refold/refold"
)

// newGame makes a project with a coin, and returns it with a function that deletes it.
func newGame() (game *refold.Project, dir string, remove func()) {
	dir, err := os.MkdirTemp("", "game")
	must(err)
	must(os.WriteFile(filepath.Join(dir, "game.project"), []byte("[project]\ntitle = Game\n"), 0o600))
	must(os.WriteFile(filepath.Join(dir, "coin.go"), nil, 0o600))
	game, err = refold.Open(dir)
	must(err)
	return game, dir, func() { must(os.RemoveAll(dir)) }
}

func must(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// An exporter writes a level.
func Example() {
	_, dir, remove := newGame()
	defer remove()

	game, err := refold.Open(dir)
	must(err)
	level, err := game.Create("levels/one.collection")
	must(err)
	for i, x := range []float64{100, 250.5} {
		must(level.Add("object", fmt.Sprint("coin", i), "prototype=/coin.go", fmt.Sprintf("position=%g,40", x)))
	}
	warnings, err := game.Commit()
	must(err)

	written, err := os.ReadFile(filepath.Join(dir, "levels", "one.collection"))
	must(err)
	fmt.Println(len(warnings), "warnings")
	fmt.Print(string(written))
	// Output:
	// 0 warnings
	// name: "one"
	// instances {
	//   id: "coin0"
	//   prototype: "/coin.go"
	//   position {
	//     x: 100.0
	//     y: 40.0
	//   }
	// }
	// instances {
	//   id: "coin1"
	//   prototype: "/coin.go"
	//   position {
	//     x: 250.5
	//     y: 40.0
	//   }
	// }
	// scale_along_z: 0
}

func ExampleParse() {
	file, err := refold.Parse("sign.go", []byte("# the sign\ncomponents { id: \"old\" component: \"/old.script\" }\n"))
	must(err)
	must(file.Add("factory", "spawner", "prototype=/coin.go"))
	must(file.Set("spawner", "load_dynamically=true"))
	must(file.Remove("old"))
	edited, err := file.Bytes()
	must(err)
	fmt.Print(string(edited))
	// Output:
	// # the sign
	// embedded_components {
	//   id: "spawner"
	//   type: "factory"
	//   data: "prototype: \"/coin.go\"\n"
	//   "load_dynamically: true\n"
	//   ""
	// }
}

func ExampleFile_Get() {
	game, _, remove := newGame()
	defer remove()
	title, err := game.File("game.project").Get(".", "project.title")
	must(err)
	fmt.Println(title)
	// Output: Game
}

func ExampleFile_Decode() {
	file, err := refold.Parse("a.collection", []byte(`name: "a" instances { id: "coin" prototype: "/coin.go" position { x: 1.5 } }`))
	must(err)
	targets, err := file.Targets()
	must(err)
	for _, target := range targets {
		var position struct{ X, Y float64 }
		must(file.Decode(target, "position", &position))
		fmt.Println(target, position)
	}
	// Output: coin {1.5 0}
}

func ExampleProject_Apply() {
	game, _, remove := newGame()
	defer remove()
	must(game.Apply([]byte(`
		{"op": "new", "file": "ground.tilemap"}
		{"op": "tiles fill", "file": "ground.tilemap", "layer": "layer1", "from": [0, 0], "to": [2, 0], "tile": 7}`)))
	tile, err := game.File("ground.tilemap").Get("layer1", "cell[2].tile")
	must(err)
	fmt.Println(tile)
	// Output: 7
}

func ExampleProject_Check() {
	game, _, remove := newGame()
	defer remove()
	_, err := game.Create("spawner.factory", "prototype=/Coin.go")
	must(err)
	findings, err := game.Check("spawner.factory")
	must(err)
	for _, f := range findings {
		fmt.Printf("%s %d:%d-%d:%d %s %s\n", f.File, f.Line, f.Column, f.EndLine, f.EndColumn, f.Severity, f.Rule)
	}
	// Output: spawner.factory 1:1-1:22 error wrong-case
}

func ExampleProject_Find() {
	game, _, remove := newGame()
	defer remove()
	level, err := game.Create("level.collection")
	must(err)
	must(level.Add("object", "near", "position=10,0"))
	must(level.Add("object", "far", "position=500,0"))
	must(game.Apply([]byte(`{"op": "set", "each": "object", "in": "level.collection", "fields": {"position.y": 7}}`)))
	matches, err := game.Find(refold.Query{Kind: "object", Where: []string{"position.x>100", "position.y=7"}})
	must(err)
	for _, m := range matches {
		fmt.Println(m.File, m.Target)
	}
	// Output: level.collection far
}

func ExampleError() {
	_, err := refold.Parse("a.go", []byte("embedded_components {\n  id: \"s\"\n  type: \"sound\"\n  data: \"gain 1\"\n}\n"))
	if fault, ok := errors.AsType[*refold.Error](err); ok {
		fmt.Println(fault.File, fault.Line, fault.Column, fault.Target)
	}
	// Output: a.go 4 15 s
}
