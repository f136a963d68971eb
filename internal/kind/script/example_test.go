package script

import "fmt"

func Example() {
	analyzer := NewAnalyzer(memory{
		"/places.lua":  []byte(`return {GATE = "/gate"}`),
		"/hero.script": []byte(`local places = require "places" sprite.play_flipbook(places.GATE .. "#body", hash("open"))`),
	})
	for use := range analyzer.Run("/hero.script").Uses(Called) {
		fmt.Println(use.Kind, use.Name, use.Address, use.Types)
	}
	// Output:
	// address  /gate#body [sprite]
	// animation open /gate#body [sprite]
}
