//go:build js

package plotbox

import (
	"syscall/js"

	"approxlab/render/plot"
	"approxlab/wasm/dom"
)

// table keeps an HTML table in step with a plot.Table, cell by cell.
type table struct {
	parent      js.Value
	whole, body *node
	head        *row
	rows        []*row
}

type row struct {
	*node
	cells []*node
}

// show shows the content, or removes the table if that is nil.
func (t *table) show(content *plot.Table) {
	if content == nil {
		if t.whole != nil {
			t.whole.remove()
			*t = table{parent: t.parent}
		}
		return
	}
	if t.whole == nil {
		t.whole = newNode(t.parent, "table", "plot-table")
		t.head = &row{node: newNode(newNode(t.whole.Value, "thead", "").Value, "tr", "")}
		t.body = newNode(t.whole.Value, "tbody", "")
	}
	t.head.show(content.Columns, nil, "col")
	t.rows = resize(t.rows, len(content.Rows), func(int) *row { return &row{node: newNode(t.body.Value, "tr", "")} })
	for i, cells := range content.Rows {
		var roles []plot.Role
		if i < len(content.Roles) {
			roles = content.Roles[i]
		}
		t.rows[i].show(cells, roles, "row")
	}
}

func (r *row) show(cells []string, roles []plot.Role, scope string) {
	r.cells = resize(r.cells, len(cells), func(i int) *node {
		if (i == 0 || scope == "col") && cells[i] != "" {
			return newNode(r.Value, "th", "", dom.Attrs{"scope": scope})
		}
		return newNode(r.Value, "td", "")
	})
	for i, cell := range r.cells {
		cell.words.Set(cells[i])
		if i < len(roles) && roles[i] != "" {
			cell.style(colorOf(roles[i]))
		} else {
			cell.style("")
		}
	}
}
