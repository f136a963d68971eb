package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
)

// maxDepth is well above the deepest file: three layers of at most a hundred blocks, each with a list.
const maxDepth = 700

// MaxValues is the most that is read at once, as a value in memory takes some forty times its shortest text.
const MaxValues = 10_000_000

// count returns the number of values in valid JSON, or some number over MaxValues, without reading them.
func count(src []byte) (values int) {
	inWord := false
	for i := 0; i < len(src) && values <= MaxValues+1; i++ {
		wasInWord := inWord
		switch inWord = false; src[i] {
		case '"':
			for i++; i < len(src) && src[i] != '"'; i++ {
				if src[i] == '\\' {
					i++
				}
			}
			values++
		case '[', '{':
			values++
		case ':':
			values-- // what went before was a name
		case ']', '}', ',', ' ', '\t', '\r', '\n':
		default:
			if inWord = true; !wasInWord {
				values++
			}
		}
	}
	return values
}

// SyntaxError is a fault in JSON text.
type SyntaxError struct {
	Line, Column int
	Message      string

	cause error
}

// ErrRepeatedKey is the cause of a SyntaxError in text that is JSON, but has no one meaning.
var ErrRepeatedKey = errors.New("given twice in one object")

func (e *SyntaxError) Unwrap() error { return e.cause }

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("bad JSON at line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Parse reads exactly one JSON value.
func Parse(src []byte) (Value, error) {
	values, err := ParseAll(src)
	if err == nil && len(values) != 1 {
		err = fmt.Errorf("expected one JSON value, found %d", len(values))
	}
	if err != nil {
		return Value{}, err
	}
	return values[0], nil
}

// ParseAll reads JSON values that follow one another, such as JSON lines.
func ParseAll(src []byte) ([]Value, error) {
	src = text.DecodeUnicode(src)
	if !utf8.Valid(src) {
		valid := 0
		for r, size := utf8.DecodeRune(src); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRune(src[valid:]) {
			valid += size
		}
		return nil, syntaxError(src, valid, "the text is not UTF-8")
	}
	if len(src) > MaxValues && count(src) > MaxValues {
		return nil, fmt.Errorf("the JSON has more than %d values, the most that refold reads at once", MaxValues)
	}
	decoder := json.NewDecoder(bytes.NewReader(src))
	decoder.UseNumber()
	var values []Value
	for len(bytes.TrimLeft(src[decoder.InputOffset():], " \t\r\n")) > 0 {
		start := int(decoder.InputOffset())
		v, err := read(decoder, 0)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, syntaxError(src, len(bytes.TrimRight(src, " \t\r\n")), "the text ends too early")
		} else if err != nil {
			return nil, locate(src, start, int(decoder.InputOffset()), err)
		}
		values = append(values, v)
	}
	return values, nil
}

// locate reads a faulty value again as a whole, since a stream of tokens knows only where the token began.
func locate(src []byte, start, token int, err error) error {
	var exact *json.SyntaxError
	if errors.As(err, &exact) && errors.As(json.Unmarshal(src[start:], new(json.RawMessage)), &exact) {
		return syntaxError(src, start+int(exact.Offset)-1, exact.Error())
	}
	line, column := text.NewLines(src).Position(token)
	return &SyntaxError{line, column, err.Error(), err}
}

func syntaxError(src []byte, offset int, message string) error {
	line, column := text.NewLines(src).Position(offset)
	return &SyntaxError{Line: line, Column: column, Message: message}
}

func read(decoder *json.Decoder, depth int) (Value, error) {
	token, err := decoder.Token()
	if err != nil {
		return Value{}, err
	}
	switch token := token.(type) {
	case bool:
		return Boolean(token), nil
	case json.Number:
		return Value{Kind: Number, Text: string(token)}, nil
	case string:
		return Text(token), nil
	case json.Delim:
		if depth == maxDepth {
			return Value{}, fmt.Errorf("nested more than %d deep", maxDepth)
		}
		return readContainer(decoder, token == '{', depth)
	}
	return Value{}, nil
}

func readContainer(decoder *json.Decoder, object bool, depth int) (Value, error) {
	container := Value{Kind: List}
	if object {
		container.Kind = Object
	}
	names := map[string]bool{}
	for decoder.More() {
		item, err := read(decoder, depth+1)
		if err != nil {
			return Value{}, err
		}
		if !object {
			container.Items = append(container.Items, item)
			continue
		}
		if names[item.Text] {
			return Value{}, fmt.Errorf("the key %q is %w", item.Text, ErrRepeatedKey)
		}
		names[item.Text] = true
		member, err := read(decoder, depth+1)
		if err != nil {
			return Value{}, err
		}
		container.Members = append(container.Members, Member{item.Text, member})
	}
	_, err := decoder.Token()
	return container, err
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

// AppendJSON appends the value as JSON on one line.
func (v Value) AppendJSON(dst []byte) []byte {
	switch v.Kind {
	case Null:
		return append(dst, "null"...)
	case Bool, Number:
		return append(dst, v.Text...)
	case List:
		dst = append(dst, '[')
		for i, item := range v.Items {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = item.AppendJSON(dst)
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for i, m := range v.Members {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = m.Value.AppendJSON(append(appendString(dst, m.Name), ':'))
		}
		return append(dst, '}')
	}
	return appendString(dst, v.Text)
}

func appendString(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, '\\', 'n')
		case r < ' ' || r >= 0x7f && r < 0xa0:
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return append(dst, '"')
}
