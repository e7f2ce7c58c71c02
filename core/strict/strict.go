// Package strict decodes JSON that people wrote: an unknown field is an error, and each error names its field.
package strict

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"approxlab/core/fault"
)

// MaxDepth bounds nesting, since each level reads its part of the text again.
const MaxDepth = 32

var unmarshaler = reflect.TypeFor[json.Unmarshaler]()

// Decode fills the value that target points to. Fields that the text leaves out, or gives as null, keep their values.
func Decode(data []byte, target any) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !json.Valid(data) {
		syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(any)))
		return fault.New("json.syntax", "line", 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
	}
	return decode(bytes.TrimSpace(data), reflect.ValueOf(target).Elem(), 0)
}

func decode(data []byte, into reflect.Value, depth int) error {
	switch {
	case depth > MaxDepth:
		return fault.New("json.deep", "limit", MaxDepth)
	case string(data) == "null":
		return nil
	case into.CanInt() || into.CanUint():
		return unmarshal(withoutFraction(data), into.Addr().Interface())
	case !layoutOf(into.Type()).holdsStruct:
		return unmarshal(data, into.Addr().Interface())
	case into.Kind() == reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		return decode(data, into.Elem(), depth)
	case into.Kind() == reflect.Slice:
		return decodeList(data, into, depth)
	}
	return decodeObject(data, into, depth)
}

// withoutFraction respells a whole number that Python wrote as 200.0 or a person as 1e4.
func withoutFraction(data []byte) []byte {
	number, err := strconv.ParseFloat(string(data), 64)
	if err != nil || math.Abs(number) >= 1<<53 {
		return data
	}
	return strconv.AppendFloat(nil, number, 'f', -1, 64)
}

func decodeList(data []byte, into reflect.Value, depth int) error {
	var items []json.RawMessage
	if err := unmarshal(data, &items); err != nil {
		return err
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decode(item, into.Index(i), depth+1); err != nil {
			return fault.At("", i, err)
		}
	}
	return nil
}

func decodeObject(data []byte, into reflect.Value, depth int) error {
	members, err := Members(data)
	if err != nil {
		return err
	}
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member, known := memberOf(into, name)
		if !known {
			return fault.In(name, fault.New("json.unknown"))
		}
		if err := decode(members[name], member, depth+1); err != nil {
			return fault.In(name, err)
		}
		if into.Kind() == reflect.Map {
			into.SetMapIndex(reflect.ValueOf(name).Convert(into.Type().Key()), member)
		}
	}
	return nil
}

func memberOf(object reflect.Value, name string) (reflect.Value, bool) {
	if object.Kind() == reflect.Map {
		return reflect.New(object.Type().Elem()).Elem(), true
	}
	if index, known := layoutOf(object.Type()).fields[name]; known {
		return object.FieldByIndex(index), true
	}
	return reflect.Value{}, false
}

// layout is what decoding needs to know of a type. Reflection is too slow to ask again on each frame of a drag.
type layout struct {
	holdsStruct bool
	fields      map[string][]int // by name in JSON
}

var layouts sync.Map // by type

func layoutOf(t reflect.Type) *layout {
	if known, found := layouts.Load(t); found {
		return known.(*layout)
	}
	l := &layout{holdsStruct(t), map[string][]int{}}
	if t.Kind() == reflect.Struct {
		for _, field := range slices.Backward(reflect.VisibleFields(t)) {
			if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); tag != "" && tag != "-" {
				l.fields[tag] = field.Index
			}
		}
	}
	layouts.Store(t, l)
	return l
}

// holdsStruct tells whether decoding t can meet an unknown field that t does not look for itself.
func holdsStruct(t reflect.Type) bool {
	if reflect.PointerTo(t).Implements(unmarshaler) {
		return false
	}
	if kind := t.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
		return holdsStruct(t.Elem())
	}
	return t.Kind() == reflect.Struct
}

func unmarshal(data []byte, target any) error {
	var err error
	if own, readsItself := target.(json.Unmarshaler); readsItself {
		err = own.UnmarshalJSON(data) // which spares two scans of the text
	} else {
		err = json.Unmarshal(data, target)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	switch mismatch.Type.Kind() {
	case reflect.String:
		return fault.New("json.want_text")
	case reflect.Bool:
		return fault.New("json.want_bool")
	case reflect.Float32, reflect.Float64:
		return fault.New("json.want_number")
	case reflect.Slice, reflect.Array:
		return fault.New("json.want_list")
	case reflect.Map, reflect.Struct:
		return fault.New("json.want_object")
	default:
		return fault.New("json.want_whole")
	}
}
