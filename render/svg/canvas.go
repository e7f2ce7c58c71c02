package svg

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"

	"approxlab/render/plot"
)

// canvas is a plot.Canvas that writes SVG elements. Text waits for flushText, so that it lies on top and unclipped.
type canvas struct {
	bytes.Buffer
	theme *plot.Theme
	texts []plot.Text
}

func (c *canvas) Stroke(points []plot.Point, pen plot.Pen) {
	dashes := ""
	if pen.Dashed {
		on, off := pen.Dash()
		dashes = fmt.Sprintf(` stroke-dasharray="%s %s"`, number(on), number(off))
	}
	fmt.Fprintf(c, `<polyline points="%s" fill="none" %s stroke-width="%s"%s/>`+"\n", list(points), painted("stroke", pen.Color), number(pen.Width), dashes)
}

func (c *canvas) Fill(upper, lower []plot.Point, paint color.NRGBA) {
	outline := slices.Concat(upper, lower)
	slices.Reverse(outline[len(upper):])
	fmt.Fprintf(c, `<polygon points="%s" %s/>`+"\n", list(outline), painted("fill", paint))
}

func (c *canvas) Rectangle(rect plot.Rect, paint color.NRGBA) {
	fmt.Fprintf(c, "<rect %s %s/>\n", bounds(rect), painted("fill", paint))
}

func (c *canvas) Dots(centers []plot.Point, shape plot.Shape, diameter float64, paint color.NRGBA) {
	radius, look := diameter/2, painted("fill", paint)
	if shape == plot.Ring || shape == plot.Cross {
		radius -= plot.OpenStroke(diameter) / 2
		look = fmt.Sprintf(`fill="none" %s stroke-width="%s"`, painted("stroke", paint), number(plot.OpenStroke(diameter)))
	}
	fmt.Fprintf(c, "<g %s>\n", look)
	for _, at := range centers {
		switch corners := shape.Outline(); {
		case corners != nil:
			for i, corner := range corners {
				corners[i] = plot.Point{X: at.X + radius*corner.X, Y: at.Y + radius*corner.Y}
			}
			fmt.Fprintf(c, `<polygon points="%s"/>`+"\n", list(corners))
		case shape == plot.Cross:
			fmt.Fprintf(c, `<path d="M%s %sl%[3]s %[3]sm0 -%[3]sl-%[3]s %[3]s"/>`+"\n", number(at.X-radius), number(at.Y-radius), number(2*radius))
		default:
			fmt.Fprintf(c, `<circle cx="%s" cy="%s" r="%s"/>`+"\n", number(at.X), number(at.Y), number(radius))
		}
	}
	c.WriteString("</g>\n")
}

func (c *canvas) Picture(picture plot.Picture) {
	pixels := image.NewNRGBA(image.Rect(0, 0, picture.Cols, picture.Rows))
	for i, pixel := range picture.Pixels {
		pixels.SetNRGBA(i%picture.Cols, i/picture.Cols, pixel)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // only an empty image or a failing writer is refused
	rendering := "pixelated"
	if picture.Smooth {
		rendering = "auto"
	}
	fmt.Fprintf(c, `<image width="1" height="1" preserveAspectRatio="none" transform="matrix(%s 0 0 %s %s %s)" style="image-rendering:%s" href="data:image/png;base64,%s"/>`+"\n",
		number(picture.Width()), number(picture.Height()), number(picture.X0), number(picture.Y0), rendering, base64.StdEncoding.EncodeToString(file.Bytes()))
}

func (c *canvas) Relief(relief plot.Relief) {
	c.WriteString(`<g stroke="currentColor" fill="currentColor" stroke-width="0.6">` + "\n") // the stroke closes the seams
	for row := range relief.Rows - 1 {
		for col := range relief.Cols - 1 {
			i := row*relief.Cols + col
			var corners []plot.Point
			var red, green, blue, alpha int
			for _, corner := range [...]int{i, i + 1, i + 1 + relief.Cols, i + relief.Cols} {
				paint := relief.Colors[corner]
				corners = append(corners, relief.Points[corner])
				red, green, blue, alpha = red+int(paint.R), green+int(paint.G), blue+int(paint.B), alpha+int(paint.A)
			}
			if alpha == 4*0xff {
				mean := color.NRGBA{R: uint8(red / 4), G: uint8(green / 4), B: uint8(blue / 4)}
				fmt.Fprintf(c, `<polygon points="%s" color="%s"/>`+"\n", list(corners), plot.Hex(mean))
			}
		}
	}
	c.WriteString("</g>\n")
}

func (c *canvas) Text(text plot.Text) { c.texts = append(c.texts, text) }

func (c *canvas) flushText() {
	for _, text := range c.texts {
		const baselineBelowMiddle = 0.35 // ems
		anchor := [...]string{"start", "middle", "end"}[int(2*text.Anchor.Shift().X)]
		fmt.Fprintf(c, `<text x="%s" y="%s" font-size="%s" text-anchor="%s" fill="%s"`, number(text.At.X),
			number(text.Box().Center().Y+baselineBelowMiddle*text.Size), number(text.Size), anchor, plot.Hex(c.theme.TextColor(text.Role)))
		if text.Upward {
			fmt.Fprintf(c, ` transform="rotate(-90 %s)"`, list([]plot.Point{text.At}))
		}
		if text.Halo {
			fmt.Fprintf(c, ` stroke="%s" stroke-width="3" paint-order="stroke"`, plot.Hex(c.theme.Color(plot.Paper)))
		}
		fmt.Fprintf(c, ">%s</text>\n", escape(text.Words))
	}
	c.texts = c.texts[:0]
}

// escape makes any string the text of an element. XML cannot hold control characters even as entities.
func escape(words string) string {
	return html.EscapeString(strings.Map(func(letter rune) rune {
		if letter < ' ' || letter == 0xFFFE || letter == 0xFFFF {
			return ' '
		}
		return letter
	}, words))
}

func number(value float64) string { return strconv.FormatFloat(math.Round(100*value)/100, 'f', -1, 64) }

func list(points []plot.Point) string {
	pairs := make([]string, len(points))
	for i, point := range points {
		pairs[i] = number(point.X) + "," + number(point.Y)
	}
	return strings.Join(pairs, " ")
}

func bounds(rect plot.Rect) string {
	rect = rect.Sorted()
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, number(rect.X0), number(rect.Y0), number(rect.Width()), number(rect.Height()))
}

// painted writes the attributes that give a fill or a stroke its colour.
func painted(attribute string, paint color.NRGBA) string {
	if paint.A == 0xff {
		return fmt.Sprintf(`%s="%s"`, attribute, plot.Hex(paint))
	}
	return fmt.Sprintf(`%[1]s="%[2]s" %[1]s-opacity="%[3]s"`, attribute, plot.Hex(paint), number(float64(paint.A)/0xff))
}
