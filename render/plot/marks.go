package plot

// Mark is something drawn in a figure. A point that cannot be placed (NaN, ±Inf, the log of 0) is left out.
type Mark any

// Line joins successive points, leaving a gap at any that cannot be placed.
type Line struct {
	Name string
	X, Y []float64
	Style
}

// Dots draws a shape at each point.
type Dots struct {
	Name string
	X, Y []float64
	Style
}

// Band fills between two curves.
type Band struct {
	Name         string
	X, Low, High []float64
	Style
}

// Bars rise from 0, or from the foot of a log axis.
type Bars struct {
	Name string
	X, Y []float64
	// Width is in units of X; 0 nearly fills the gap between bars.
	Width float64
	Style
}

// Rule is a line across the whole plot, at y = At or, if Vertical, x = At. Its name is written beside it.
type Rule struct {
	Name     string
	Vertical bool
	At       float64
	Style
}

// Segments are separate straight lines, such as the edges of a network diagram.
type Segments struct {
	X0, Y0, X1, Y1 []float64
	// Weights, if given, lie in [-1, 1]. Size sets thickness and opacity; sign sets the colour, unless there is a Role.
	Weights []float64
	Style
}

// Box is a rectangle, outlined or filled.
type Box struct {
	Rect
	Filled bool
	Style
}

// Label is a few words at a place.
type Label struct {
	X, Y   float64
	Text   string
	Anchor Anchor
	Style
}

// Image is a grid of coloured cells, drawn as one texture. A named image gets a colour bar.
type Image struct {
	Name string
	// Rect holds the first row at Y0 and the last at Y1, so a picture, whose first row is its top, has Y0 > Y1.
	Rect
	Cols, Rows int
	// Values is row by row. NaN is clear.
	Values  []float64
	Palette Palette
	// Min and Max are the palette's ends. With both 0 they are the values' own, made symmetric for Diverging.
	Min, Max float64
	// Smooth blends between cells.
	Smooth bool
}

// Surface is a shaded height map over a square, which fills the plot. The axes' labels name its edges.
type Surface struct {
	Cols, Rows int
	// Z is row by row, from the lowest y.
	Z []float64
	// Min and Max are the floor and ceiling. With both 0 they are the values' own.
	Min, Max float64
	// Yaw turns the square about the vertical; Pitch lifts the eye from level (0) to overhead (π/2). Both are radians.
	Yaw, Pitch float64
	Palette    Palette
}
