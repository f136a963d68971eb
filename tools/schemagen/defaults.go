package main

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// resolveDefault fills in the printed and the numeric default, and reports whether the
// stated one suits the field. e is the type of an enum field.
func (f *field) resolveDefault(e *enum) bool {
	stated := f.defaultText
	switch f.kind {
	case "String", "Bytes":
		return true
	case "Block":
		return stated == ""
	case "Bool":
		f.defaultText = cmp.Or(stated, "false")
		if stated == "true" {
			f.defaultNumber = 1
		}
		return f.defaultText == "true" || f.defaultText == "false"
	case "Enum":
		for _, v := range e.values {
			if stated == "" || stated == v.name {
				f.defaultText, f.defaultNumber = v.name, float64(v.number)
				return true
			}
		}
		return stated == ""
	case "Float", "Double":
		return f.resolveFloat(cmp.Or(stated, "0"))
	default:
		return f.resolveInteger(cmp.Or(stated, "0"))
	}
}

func (f *field) resolveFloat(stated string) bool {
	bits := 64
	if f.kind == "Float" {
		bits = 32 // so that the default equals what a reader gets from the same text
	}
	n, err := strconv.ParseFloat(stated, bits)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return false
	}
	f.defaultText, f.defaultNumber = javaFloat(n, bits), n
	return true
}

func (f *field) resolveInteger(stated string) bool {
	bits := 64
	if strings.HasSuffix(f.kind, "32") {
		bits = 32
	}
	if strings.HasPrefix(f.kind, "Uint") {
		n, err := strconv.ParseUint(stated, 10, bits)
		if err == nil {
			f.defaultText, f.defaultNumber = strconv.FormatUint(n, 10), float64(n)
		}
		return err == nil
	}
	n, err := strconv.ParseInt(stated, 10, bits)
	if err == nil {
		f.defaultText, f.defaultNumber = strconv.FormatInt(n, 10), float64(n)
	}
	return err == nil
}

// javaFloat prints a finite number as the editor does.
func javaFloat(n float64, bits int) string {
	if size := math.Abs(n); size == 0 || size >= 1e-3 && size < 1e7 {
		return withPoint(strconv.FormatFloat(n, 'f', -1, bits))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(n, 'e', -1, bits), "e")
	power, _ := strconv.Atoi(exponent)
	return withPoint(digits) + "E" + strconv.Itoa(power)
}

func withPoint(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
