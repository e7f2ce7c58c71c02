// Package plot describes a plot as plain data and lays it out on a small canvas interface.
// One Figure is the source of the live plot, its SVG, PNG and CSV, its read-out and its screen reader table.
package plot

// Figure is one plot. Its slices are borrowed and read only, and its words are plain text in the reader's language.
type Figure struct {
	Title string
	// Summary says in a sentence what the plot shows now. Left empty, it is derived from the marks.
	Summary string
	X, Y    Axis
	// Square gives a unit of X the same length as a unit of Y.
	Square bool
	// Marks are drawn in order. Each distinct name gets a legend entry, a read-out and a place in the table.
	Marks   []Mark
	Handles []Handle
	// Table replaces the table derived from the marks. A figure with no marks is shown as this table.
	Table   *Table
	Buttons []Button

	// OnTap receives a tap or click, in the axes' units.
	OnTap func(x, y float64)
	// OnStroke makes the plot a drawing pad.
	OnStroke func(x, y float64, phase Phase)
	// OnTurn receives a drag, in radians to add to a Surface's Yaw and Pitch.
	OnTurn func(dx, dy float64)
	// OnZoom receives the range of X that a pinch asks for. NaNs ask for the whole range again.
	OnZoom func(lo, hi float64)
}

// IsTable reports whether the figure is shown as its table.
func (f *Figure) IsTable() bool { return len(f.Marks) == 0 && f.Table != nil }

// Axis is one direction of a figure.
type Axis struct {
	Label string
	// Min and Max fix the range. With both 0 it is automatic: round, and sticky so that it does not jitter.
	// NaN leaves one end automatic.
	Min, Max float64
	Log      bool
	// Hidden leaves out ticks, grid and label. With both axes hidden the figure is a free canvas.
	Hidden bool
	// Percent labels shares of one as percentages.
	Percent bool
	// Whole keeps the ticks on whole numbers.
	Whole bool
	// Ticks replace the automatic ticks, to name categories for instance.
	Ticks []Tick
}

// Tick is a labelled place on an axis. An empty label shows the number.
type Tick struct {
	At    float64
	Label string
}

// Phase is the part of a stroke that a point belongs to.
type Phase int

// The phases. A stroke that the browser cancels still ends with End, at its last point.
const (
	Begin Phase = iota
	Move
	End
)

// Direction is the way a handle can move.
type Direction int

// The directions.
const (
	Horizontal Direction = iota + 1
	Vertical
	Both
)

// Handle is a point that the learner drags or moves with the arrow keys.
type Handle struct {
	// ID is the same from one figure to the next, so that a drag carries on.
	ID string
	// Label names the handle for screen readers.
	Label string
	X, Y  float64
	Moves Direction
	// Step is how far an arrow key moves the handle; 0 is a hundredth of the axis. Set it if Move rounds.
	Step float64
	Style
	// Move receives the wanted place, which lies within the axes.
	Move func(x, y float64)
	// Tap, if set, receives a press without a drag, or Enter.
	Tap func()
}

// Button is a small control in a figure's heading.
type Button struct {
	Label   string
	Pressed bool
	Press   func()
}

// Table is a figure's content as text. The first cell of a row is its heading.
type Table struct {
	Columns []string
	Rows    [][]string
	// Roles, if given, colours the cells of Rows. It may be ragged.
	Roles [][]Role
}
