// Package mesh turns what plots draw into triangles for one shader, and carries them as bytes to the painter.
// The shader feathers lines and cuts out dots, so a line costs two vertices a point and a dot costs three.
package mesh

import (
	_ "embed"
	"image"
	"image/color"
	"math"

	"approxlab/render/plot"
)

// Shader is the Kage program that gives the vertices their meaning.
//
//go:embed shader.kage
var Shader []byte

// Vertex has the layout of ebiten.Vertex. Places are in device pixels, and colours are premultiplied.
type Vertex struct {
	X, Y float32
	// U and V are coordinates within the line, dot, picture or relief.
	U, V  float32
	Color [4]float32
	Look  Look
}

// Look is the kind of thing that a vertex belongs to, then up to three measures that depend on the kind.
type Look [4]float32

// The kinds, as numbered in the shader.
const (
	solid = iota
	band
	relief
	line          // half the width, dash, period
	picture       // first pixel, columns, rows
	smoothPicture // the same
	firstShape    // plus a plot.Shape: radius, half the stroke
)

// SheetWidth is the width of the texture that holds the pixels of all pictures, end to end.
const SheetWidth = 512

// Batch is one plot's triangles, drawn in one call.
type Batch struct {
	Clip image.Rectangle
	// FirstVertex and FirstIndex start its share of the mesh. Its indices count from FirstVertex.
	FirstVertex, FirstIndex int
}

// Mesh is one frame. With a Text method it is a plot.Canvas.
type Mesh struct {
	Batches  []Batch
	Vertices []Vertex
	Indices  []uint32
	// Sheet is premultiplied.
	Sheet []color.RGBA

	origin plot.Point
	ratio  float64
	first  int
	path   []plot.Point
}

// Reset empties the mesh and keeps its memory.
func (m *Mesh) Reset() {
	m.Batches, m.Vertices, m.Indices, m.Sheet = m.Batches[:0], m.Vertices[:0], m.Indices[:0], m.Sheet[:0]
}

// Begin starts a batch. Its clip and all that is drawn in it are measured from origin, in CSS pixels of ratio device pixels.
func (m *Mesh) Begin(origin plot.Point, clip plot.Rect, ratio float64) {
	m.origin, m.ratio, m.first = origin, ratio, len(m.Vertices)
	r := m.snapped(clip)
	m.Batches = append(m.Batches, Batch{image.Rect(int(r.X0), int(r.Y0), int(r.X1), int(r.Y1)), m.first, len(m.Indices)})
}

// Triangles returns the i-th batch's share of the mesh.
func (m *Mesh) Triangles(i int) ([]Vertex, []uint32) {
	next := Batch{FirstVertex: len(m.Vertices), FirstIndex: len(m.Indices)}
	if i+1 < len(m.Batches) {
		next = m.Batches[i+1]
	}
	return m.Vertices[m.Batches[i].FirstVertex:next.FirstVertex], m.Indices[m.Batches[i].FirstIndex:next.FirstIndex]
}

func (m *Mesh) device(p plot.Point) plot.Point {
	return plot.Point{X: (m.origin.X + p.X) * m.ratio, Y: (m.origin.Y + p.Y) * m.ratio}
}

// snapped returns a rectangle in whole device pixels, corner for corner.
func (m *Mesh) snapped(r plot.Rect) plot.Rect {
	from, to := m.device(plot.Point{X: r.X0, Y: r.Y0}), m.device(plot.Point{X: r.X1, Y: r.Y1})
	return plot.Rect{X0: math.Round(from.X), Y0: math.Round(from.Y), X1: math.Round(to.X), Y1: math.Round(to.Y)}
}

// next returns the index that the next vertex will have.
func (m *Mesh) next() uint32 { return uint32(len(m.Vertices) - m.first) }

// add appends a copy of like, at a place and with coordinates of its own.
func (m *Mesh) add(like *Vertex, x, y, u, v float64) {
	like.X, like.Y, like.U, like.V = float32(x), float32(y), float32(u), float32(v)
	m.Vertices = append(m.Vertices, *like)
}

// ladder fills between successive pairs of the vertices added since first.
func (m *Mesh) ladder(first uint32) {
	indices := m.Indices
	for i, end := first, m.next(); i+3 < end; i += 2 {
		indices = append(indices, i, i+1, i+2, i+1, i+3, i+2)
	}
	m.Indices = indices
}

func premultiplied(paint color.NRGBA) [4]float32 {
	alpha := float32(paint.A) / 0xff
	scale := alpha / 0xff
	return [4]float32{float32(paint.R) * scale, float32(paint.G) * scale, float32(paint.B) * scale, alpha}
}
