package mesh

import (
	"image/color"
	"unsafe"
)

// Both ends are instances of one program, so a mesh travels as its own memory:
// four lengths, then the batches, vertices, indices and sheet, in order of falling alignment.

// AppendTo appends the mesh to data.
func (m *Mesh) AppendTo(data []byte) []byte {
	data = append(data, Cast[byte]([]int{len(m.Batches), len(m.Vertices), len(m.Indices), len(m.Sheet)})...)
	data = append(data, Cast[byte](m.Batches)...)
	data = append(data, Cast[byte](m.Vertices)...)
	data = append(data, Cast[byte](m.Indices)...)
	return append(data, Cast[byte](m.Sheet)...)
}

// Decode returns the mesh that AppendTo wrote, as views into data.
func Decode(data []byte) Mesh {
	lengths := take[int](&data, 4)
	var m Mesh
	m.Batches = take[Batch](&data, lengths[0])
	m.Vertices = take[Vertex](&data, lengths[1])
	m.Indices = take[uint32](&data, lengths[2])
	m.Sheet = take[color.RGBA](&data, lengths[3])
	return m
}

func take[T any](data *[]byte, count int) []T {
	var item T
	size := count * int(unsafe.Sizeof(item))
	items := Cast[T]((*data)[:size])
	*data = (*data)[size:]
	return items
}

// Cast views a slice's memory as another type. Neither type may hold pointers.
func Cast[To, From any](items []From) []To {
	if len(items) == 0 {
		return nil
	}
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(&items[0])), uintptr(len(items))*unsafe.Sizeof(items[0])/unsafe.Sizeof(to))
}
