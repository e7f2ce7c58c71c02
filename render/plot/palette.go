package plot

import (
	"image/color"
	"math"
)

// Palette turns values into colours. The zero value is Sequential.
type Palette string

// The palettes.
const (
	// Sequential runs from near the background, through teal, to a blue that stands out from it.
	Sequential Palette = "sequential"
	// Grey runs from black to white.
	Grey Palette = "grey"
	// Diverging runs from the negative role through the background to the positive role.
	Diverging Palette = "diverging"
	// Classes takes each value as a class number, and gives it a pale tint of that Series role.
	Classes Palette = "classes"
)

type ramp [256]color.NRGBA

func (t *Theme) makeRamps() map[Palette]*ramp {
	paper := t.Color(Paper)
	sequential := newRamp(rgb(0xf3f6e4), rgb(0xb5e0c3), rgb(0x55b8c2), rgb(0x2a7dbd), rgb(0x25398f))
	if paper.R < 0x80 {
		sequential = newRamp(rgb(0x252e52), rgb(0x2a5fa3), rgb(0x3a9fbb), rgb(0x8fd6be), rgb(0xf0f4cf))
	}
	classes := &ramp{}
	for i := range classes {
		classes[i] = mix(paper, t.Color(Series(i)), 0.26)
	}
	return map[Palette]*ramp{
		Sequential: sequential,
		Grey:       newRamp(rgb(0x0c0d10), rgb(0xffffff)),
		Diverging:  newRamp(t.Color(Negative), mix(paper, t.Color(Muted), 0.1), t.Color(Positive)),
		Classes:    classes,
	}
}

func newRamp(stops ...color.NRGBA) *ramp {
	r := &ramp{}
	for i := range r {
		at := float64(i*(len(stops)-1)) / float64(len(r)-1)
		stop := min(int(at), len(stops)-2)
		r[i] = mix(stops[stop], stops[stop+1], at-float64(stop))
	}
	return r
}

func mix(from, to color.NRGBA, share float64) color.NRGBA {
	blend := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{blend(from.R, to.R), blend(from.G, to.G), blend(from.B, to.B), 0xff}
}

// ends returns the values at the two ends of the palette, which always differ.
func (p Palette) ends(values []float64, lo, hi float64) (float64, float64) {
	if p == Classes {
		return 0, float64(len(ramp{}) - 1)
	}
	if !(Axis{Min: lo, Max: hi}).fixed() {
		found := newExtent(false)
		found.add(values...)
		lo, hi = found.lo, found.hi
		if p == Diverging {
			hi = math.Max(-lo, hi)
			lo = -hi
		}
	}
	switch {
	case !finite(hi - lo):
		return 0, 1
	case !(Axis{Min: lo, Max: hi}).fixed():
		room := max(1, math.Abs(lo)/2)
		return lo - room, hi + room
	}
	return lo, hi
}

// shade overwrites colors with the palette's colour for each value.
func (t *Theme) shade(colors []color.NRGBA, values []float64, palette Palette, lo, hi float64) {
	shades, ok := t.ramps()[palette]
	if !ok {
		shades = t.ramps()[Sequential]
	}
	const last = float64(len(ramp{}) - 1)
	perUnit := last / (hi - lo)
	for i := range colors {
		if at := clamp((values[i]-lo)*perUnit, 0, last); finite(at) {
			colors[i] = shades[uint8(at+0.5)]
		} else {
			colors[i] = color.NRGBA{}
		}
	}
}

// Stops returns evenly spaced colours of a palette, for a colour bar.
func (t *Theme) Stops(palette Palette) []color.NRGBA {
	stops := make([]color.NRGBA, 5)
	t.shade(stops, []float64{0, 1, 2, 3, 4}, palette, 0, 4)
	return stops
}
