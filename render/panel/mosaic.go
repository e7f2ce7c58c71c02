package panel

import (
	"math"
	"slices"

	"approxlab/render/plot"
)

// mosaic lays square pictures out in rows, to be drawn as one texture. It measures in picture pixels from its top
// left corner, so y is never positive.
type mosaic struct {
	side, columns, rows int
	gap                 int // clear pixels between pictures
	fineness            int // cells of the texture along one pixel, so that pixels can lie between places
	cells               []float64
}

func newMosaic(count, side, columns, gap, fineness int) *mosaic {
	m := &mosaic{side: side, columns: min(columns, count), rows: (count + columns - 1) / columns, gap: gap, fineness: fineness}
	m.cells = slices.Repeat([]float64{math.NaN()}, m.length(m.columns)*m.length(m.rows)*fineness*fineness)
	return m
}

func (m *mosaic) length(pictures int) int { return pictures*(m.side+m.gap) - m.gap }

// frame is where one picture lies.
func (m *mosaic) frame(picture int) plot.Rect {
	x, y := float64(picture%m.columns*(m.side+m.gap)), -float64(picture/m.columns*(m.side+m.gap))
	return plot.Rect{X0: x, Y0: y, X1: x + float64(m.side), Y1: y - float64(m.side)}
}

// paint lights one pixel of a picture. Where pixels overlap, the brighter shows.
func (m *mosaic) paint(picture int, column, row, value float64) {
	frame, fine, width := m.frame(picture), float64(m.fineness), m.length(m.columns)*m.fineness
	corner := int((row-frame.Y0)*fine+0.5)*width + int((frame.X0+column)*fine+0.5)
	for y := range m.fineness {
		cells := m.cells[corner+y*width:][:m.fineness]
		for x, cell := range cells {
			if !(cell > value) {
				cells[x] = value
			}
		}
	}
}

// fill paints pictures one after another, row by row.
func (m *mosaic) fill(pixels []float64) {
	for i, value := range pixels {
		m.paint(i/(m.side*m.side), float64(i%m.side), float64(i/m.side%m.side), value)
	}
}

func (m *mosaic) image(palette plot.Palette, low, high float64) plot.Image {
	width, height := m.length(m.columns), m.length(m.rows)
	return plot.Image{
		Rect: plot.Rect{X1: float64(width), Y1: -float64(height)},
		Cols: width * m.fineness, Rows: height * m.fineness, Values: m.cells, Palette: palette, Min: low, Max: high,
	}
}

// photo draws a square picture of lines in black and white.
func photo(frame plot.Rect, side int, pixels []float64) plot.Image {
	return plot.Image{Rect: frame, Cols: side, Rows: side, Values: pixels, Palette: plot.Grey, Min: photoBlack, Max: photoWhite}
}

// Black lies below 0, so that noise of either sign shows.
const photoBlack, photoWhite = -0.2, 1.0

// canvasAround returns a figure with no axes that shows a rectangle undistorted.
func canvasAround(title string, r plot.Rect) *plot.Figure {
	return &plot.Figure{
		Title: title, Square: true,
		X: plot.Axis{Min: min(r.X0, r.X1), Max: max(r.X0, r.X1), Hidden: true},
		Y: plot.Axis{Min: min(r.Y0, r.Y1), Max: max(r.Y0, r.Y1), Hidden: true},
	}
}

// grown returns a picture's frame with a margin all round.
func grown(r plot.Rect, margin float64) plot.Rect {
	return plot.Rect{X0: r.X0 - margin, Y0: r.Y0 + margin, X1: r.X1 + margin, Y1: r.Y1 - margin}
}

func hairline(r plot.Rect) plot.Box {
	return plot.Box{Rect: r, Style: plot.Style{Role: plot.Muted, Width: 1, Alpha: 0.6}}
}

// gauge fills a track from its middle, to the left or right by a lean from -1 to 1.
func gauge(track plot.Rect, lean float64, role plot.Role) []plot.Mark {
	middle := (track.X0 + track.X1) / 2
	bar := plot.Rect{X0: middle, Y0: track.Y0, X1: middle + lean*(track.X1-middle), Y1: track.Y1}
	return []plot.Mark{
		plot.Box{Rect: track, Filled: true, Style: plot.Style{Role: plot.Muted, Alpha: 0.18}},
		plot.Box{Rect: bar, Filled: true, Style: plot.Style{Role: role, Alpha: 1}},
		plot.Line{X: []float64{middle, middle}, Y: []float64{track.Y0, track.Y1}, Style: plot.Style{Role: plot.Ink, Width: 1}},
	}
}
