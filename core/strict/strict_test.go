package strict

import (
	"reflect"
	"strings"
	"testing"

	"approxlab/core/fault"
)

type tree struct {
	Name     string          `json:"name"`
	Size     int             `json:"size"`
	Children []tree          `json:"children"`
	Named    map[string]tree `json:"named"`
	Next     *tree           `json:"next"`
}

func TestDecodeKeepsDefaults(t *testing.T) {
	got := tree{Size: 7}
	err := Decode([]byte("\ufeff"+`{"name": "a", "size": null, "children": [{"size": 1.0}], "named": {"b": {"next": {"size": 0.2e1}}}}`), &got)
	want := tree{Name: "a", Size: 7, Children: []tree{{Size: 1}}, Named: map[string]tree{"b": {Next: &tree{Size: 2}}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestErrorsNameTheField(t *testing.T) {
	for _, tc := range []struct{ input, code, field string }{
		{`{"Name": "a"}`, "json.unknown", "Name"},
		{`{"children": [{}, {"next": {"sise": 1}}]}`, "json.unknown", "children[1].next.sise"},
		{`{"named": {"b": {"size": 1.5}}}`, "json.want_whole", "named.b.size"},
		{`{"name": 3}`, "json.want_text", "name"},
		{`{"children": {}}`, "json.want_list", "children"},
		{`[]`, "json.want_object", ""},
		{"{\n\"name\": }", "json.syntax", ""},
		{``, "json.syntax", ""},
		{strings.Repeat(`{"next":`, 40) + "{}" + strings.Repeat("}", 40), "json.deep", "next" + strings.Repeat(".next", MaxDepth)},
	} {
		if got := fault.From(Decode([]byte(tc.input), new(tree))); got == nil || got.Code != tc.code || got.Field != tc.field {
			t.Errorf("%s: got %v, want %s at %q", tc.input, got, tc.code, tc.field)
		}
	}
}
