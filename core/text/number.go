package text

import (
	"math"
	"strconv"
	"strings"
)

var superscripts = strings.NewReplacer(
	"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// Number writes a measured value for reading: whole numbers in full, others to three significant digits.
func Number(value float64) string {
	size := math.Abs(value)
	switch {
	case math.IsNaN(value):
		return "–"
	case value < 0:
		return "−" + Number(size)
	case math.IsInf(value, 0):
		return "∞"
	case size >= 1e9 || size != 0 && size < 1e-4:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', 1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		return strings.TrimPrefix(strings.TrimSuffix(mantissa, ".0")+"×10", "1×") + superscripts.Replace(strconv.Itoa(power))
	case size >= 100:
		return grouped(strconv.FormatFloat(size, 'f', 0, 64))
	}
	return strconv.FormatFloat(size, 'g', 3, 64)
}

// Percent writes a share of one as a percentage.
func Percent(share float64) string {
	if math.IsNaN(share) {
		return Number(share)
	}
	return Number(100*share) + "%"
}

func grouped(digits string) string {
	if len(digits) <= 3 {
		return digits
	}
	return grouped(digits[:len(digits)-3]) + "," + digits[len(digits)-3:]
}

// Value is Percent or Number.
func Value(value float64, percent bool) string {
	if percent {
		return Percent(value)
	}
	return Number(value)
}
