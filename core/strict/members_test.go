package strict

import (
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzMembersAgreeWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{}`, ` { } `, `{"":0}`, `[1]`, `3`, `{"a":1,"a":2}`, "{ \"a\" :\n[1, {\"b\": \"]}\"}] ,\t\"c\\\"\\u00e9\": \"\\\\\", \"d:,\": null }",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if !json.Valid(text) {
			return
		}
		want := map[string]json.RawMessage{}
		wantErr := json.Unmarshal(text, &want)
		got, err := Members(text)
		if (err == nil) != (wantErr == nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %s, %v; want %s, %v", text, got, err, want, wantErr)
		}
	})
}
