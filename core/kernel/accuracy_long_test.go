//go:build long

package kernel

func init() { sweepStride = 61 }
