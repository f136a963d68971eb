package script

import "github.com/refold/refold/internal/syntax/lua"

// context is what the earlier arguments of a call say about the later ones.
type context struct {
	// Use holds By, Address, Types and Within.
	Use
	marks
}

func (c context) use(kind Kind, v value) (Use, marks) {
	use := c.Use
	if use.Kind = kind; kind == KindAddress {
		use.Address, use.Within = v.asAddress(), Text{}
		return use, v.marks
	}
	use.Name = v.asText()
	return use, v.with(c.marks).marks
}

// engineCall records a call of one of the engine's functions, and the names among its arguments.
func (d *describer) engineCall(call lua.Node, name string, args []lua.Node) {
	if len(d.frames) == 0 {
		guarded, conditional := d.surroundings(call.Child(0))
		nested := call.Enclosing(lua.Function).Enclosing(lua.Function).Kind() != lua.None
		d.file.Calls = append(d.file.Calls, Call{name, d.home.place(call), d.home.functionAt(call), guarded, conditional, nested})
	}
	c := context{Use: Use{By: name}}
	switch name {
	case "msg.url":
		// A URL whose parts are assigned afterwards need not lead anywhere as it is written.
		c.Guarded = len(d.table(call, false).entries) > 0
		d.addBuilt(c, d.url(args), call)
	case "go.get_id":
		d.addBuilt(c, d.objectID(args), call)
	default:
		d.engineArguments(c, engine().functions[name].arguments, args, 0)
	}
}

func (d *describer) addBuilt(c context, built value, call lua.Node) {
	c.Mode = Built
	for v := range built.each() {
		if use, m := c.use(KindAddress, v); !use.Address.isBlank() {
			d.add(&d.file.Uses, use, call, m)
		}
	}
}

// engineArguments records the arguments from position on.
func (d *describer) engineArguments(c context, wanted []argument, args []lua.Node, position int) {
	for ; position < min(len(wanted), len(args)); position++ {
		want, n := wanted[position], args[position]
		if want.kind == takesNothing {
			continue
		}
		v := d.evaluate(n)
		switch want.kind {
		case nodeHandle:
			if v.form == addressed {
				d.addNames(c, argument{kind: KindAddress, types: []string{"gui"}}, v, n)
				c.Address = v.address
			} else {
				c.Within = v.nodeID()
			}
			c.marks = v.marks
		case takesFields:
			d.addFields(c, v, n)
		case takesKeys:
			d.addKeys(c, KindFactoryKey, v, n, nil)
		case takesObjects:
			d.addKeys(c, KindFactoryObject, v, n, func(object Text, item entry) {
				inner := c
				inner.Within = object
				d.addKeys(inner, KindFactoryKey, d.evaluate(item.value).with(v.marks), n, nil)
			})
		case takesOptions:
			d.addOptions(c, d.evaluate(args[1]), v, n)
		case KindMessage:
			d.addMessage(c, v, n, d.argument(args, position+1))
		default:
			d.addNames(c, want, v, n)
		}
		if want.within {
			c.Within, c.marks = v.asText(), v.with(c.marks).marks
		}
		if want.kind == KindAddress && c.Address == nil {
			// The later names are recorded for each address that this one may be.
			for option := range v.each() {
				c.Address, c.Types, c.Mode, c.marks = option.asAddress(), want.types, want.mode, option.marks
				d.engineArguments(c, wanted, args, position+1)
			}
			return
		}
	}
}

// addNames records each name that v may be or, for a list, holds.
func (d *describer) addNames(c context, want argument, v value, n lua.Node) {
	if want.kind == KindAddress || want.types != nil {
		c.Types = want.types
	}
	if want.kind == KindAddress || want.mode != LookedUp {
		c.Mode = want.mode
	}
	list := &d.file.Uses
	if want.makes {
		list = &d.file.Made
	}
	for option := range v.each() {
		switch {
		case option.form == tabular && want.list:
			d.addItems(c, want, option, n)
		case option.form == otherConstant || option.form == tabular || option.form == callable || option.form == builtIn:
		case option.form == absent && (want.kind != KindAddress || want.mode == Object || len(want.types) == 1 && want.types[0] == "camera"):
		default:
			use, m := c.use(want.kind, option)
			d.add(list, use, n, m)
		}
	}
}

func (d *describer) addItems(c context, want argument, list value, n lua.Node) {
	t := d.table(list.node, true)
	want.list = false
	for _, item := range t.entries {
		d.addNames(c, want, d.evaluate(item.value).with(list.marks).with(marks{indirect: t.escaped || len(t.entries) > list.node.Len()}), placeFor(item.value, n))
	}
	if t.escaped {
		d.addNames(c, want, value{}, n)
	}
}

// eachKey calls visit with each key of a table that is a string or a hash, or may be. It reports whether that is all of them.
func (d *describer) eachKey(v value, visit func(key value, item entry)) (complete bool) {
	if v.form != tabular {
		return v.form == absent
	}
	t := d.table(v.node, true)
	complete = !t.escaped
	for _, item := range t.entries {
		if item.key.Kind() == lua.None {
			continue
		}
		for key := range d.evaluate(item.key).each() {
			_, known := key.asText().Known()
			if complete = complete && known; key.form != otherConstant {
				visit(key.with(v.marks), item)
			}
		}
	}
	return complete
}

// placeFor returns the part of a table where it stands in the code that is being walked, and else the given node.
func placeFor(part, otherwise lua.Node) lua.Node {
	if part.File() == otherwise.File() && part.Enclosing(lua.Function) == otherwise.Enclosing(lua.Function) {
		return part
	}
	return otherwise
}

func (d *describer) addKeys(c context, kind Kind, v value, n lua.Node, then func(Text, entry)) {
	complete := d.eachKey(v, func(key value, item entry) {
		use, m := c.use(kind, key)
		d.add(&d.file.Uses, use, placeFor(item.key, n), m)
		if then != nil {
			then(use.Name, item)
		}
	})
	if !complete && v.form != tabular {
		use, m := c.use(kind, value{})
		d.add(&d.file.Uses, use, n, m)
	}
}

func (d *describer) addMessage(c context, v value, n lua.Node, fields value) {
	c.Mode = Posted
	c.AllFields = d.eachKey(fields, func(key value, _ entry) {
		if name, known := key.asText().Known(); known {
			c.Fields = append(c.Fields, name)
		}
	})
	d.addNames(c, argument{kind: KindMessage}, v, n)
}

// addFields records the fields of the message c.Within, and the names that the engine reads from them.
func (d *describer) addFields(c context, v value, n lua.Node) {
	name, _ := c.Within.Known()
	schema := engine().messages[name]
	d.addKeys(c, KindMessageField, v, n, func(field Text, item entry) {
		kind := schema.holds(field.String())
		if kind == "" || schema.To == "" {
			return
		}
		inner, want := c, argument{kind: kind, mode: Object}
		if inner.Within = (Text{}); kind != KindAddress {
			want.mode, want.types = Posted, []string{schema.To}
		}
		d.addNames(inner, want, d.evaluate(item.value).with(v.marks), placeFor(item.value, n))
	})
}

// addOptions records the "key" or "keys" that go with a property. Setting a GUI's resource by key may add that name.
func (d *describer) addOptions(c context, property, options value, n lua.Node) {
	want := argument{makes: c.By != "go.get"}
	switch property.asText().String() {
	case "fonts":
		want.kind = KindFont
	case "materials":
		want.kind = KindMaterial
	case "textures":
		want.kind = KindTexture
	}
	d.eachKey(options, func(key value, item entry) {
		switch at := placeFor(item.value, n); key.asText().String() {
		case "key":
			if want.kind != "" {
				d.addNames(c, want, d.evaluate(item.value), at)
			}
		case "keys":
			d.addNames(c, argument{kind: KindEmitter, list: true}, d.evaluate(item.value), at)
		}
	})
}

// visitIndex records a key that picks from a table of the engine's, or a name from the engine that picks from a table.
func (d *describer) visitIndex(n lua.Node) {
	key := n.Child(1)
	if key.Kind() == lua.Word {
		// Only a node's id can be a bare word, and only a variable is worth evaluating for that.
		if object := n.Child(0); object.Kind() != lua.Name || d.evaluate(object).form != nodeTree {
			return
		}
	}
	switch object := d.evaluate(n.Child(0)); {
	case n.IsTarget():
	case object.form == nodeTree:
		d.addNames(context{Use: Use{By: "gui.clone_tree"}}, argument{kind: KindNode}, d.evaluate(key), key)
	case object.form == spawnedIDs:
		c := context{Use{By: "collectionfactory.create", Address: object.address, Types: []string{"collectionfactory"}}, object.marks}
		d.addNames(c, argument{kind: KindFactoryObject}, d.evaluate(key), key)
	case object.form == tabular:
		if from := d.evaluate(key); from.form == received {
			d.eachKey(object, func(name value, item entry) { d.addCompared(from, name, placeFor(item.key, key)) })
		}
	}
}
