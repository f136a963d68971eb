package script

import "fmt"

func Example() {
	analyzer := NewAnalyzer(memory{
		"/places.lua":  []byte(`return {GATE = "/gate"}`),
		"/hero.script": []byte(`local places = require "places" sprite.play_flipbook(places.GATE .. "#body", hash("open"))`),
	})
	var changes []Change
	for use := range analyzer.Run("/hero.script").Uses(Called) {
		fmt.Println(use.Kind, use.Name, use.Address, use.Types)
		if change, ok := use.Address.Path.Replace("/door"); ok {
			changes = append(changes, change)
		}
	}
	splices, err := analyzer.Splices(changes)
	fmt.Printf("%s %v\n", splices["/places.lua"][0].Text, err)
	// Output:
	// address  /gate#body [sprite]
	// animation open /gate#body [sprite]
	// "/door" <nil>
}
