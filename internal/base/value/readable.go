package value

import "strings"

// Readable gives the value for people: a scalar bare, a list of scalars one to a
// line, and anything else laid out like a Defold file with nothing escaped.
func (v Value) Readable() string {
	if v.IsScalar() || v.Text != "" {
		return v.Text + "\n"
	}
	var out strings.Builder
	for i, item := range v.Items {
		if i > 0 && !item.IsScalar() && item.Text == "" {
			out.WriteByte('\n')
		}
		out.WriteString(item.Readable())
	}
	for _, m := range v.Members {
		writeMember(&out, m, "")
	}
	return out.String()
}

func writeMember(out *strings.Builder, m Member, indent string) {
	switch v := m.Value; v.Kind {
	case List:
		for _, item := range v.Items {
			writeMember(out, Member{m.Name, item}, indent)
		}
	case Object:
		out.WriteString(indent + m.Name + " {\n")
		for _, inner := range v.Members {
			writeMember(out, inner, indent+"  ")
		}
		out.WriteString(indent + "}\n")
	case String:
		continued := "\n" + indent + strings.Repeat(" ", len(m.Name)+3)
		out.WriteString(indent + m.Name + `: "` + strings.ReplaceAll(v.Text, "\n", continued) + "\"\n")
	default:
		out.WriteString(indent + m.Name + ": " + v.Text + "\n")
	}
}
