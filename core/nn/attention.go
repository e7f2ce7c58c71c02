package nn

import (
	"cmp"
	"math"

	"approxlab/core/fault"
	"approxlab/core/kernel"
)

func init() { layerTypes["self_attention"] = layerType{"dim heads init", 2, buildAttention} }

type attention struct {
	project, mix       linear // to queries, keys and values; from the heads to the output
	tokens, dim, heads int
}

// attentionWeights is a recorded layer's weights, laid out [key, head, query] so that a softmax runs down columns.
type attentionWeights struct {
	data          []float32
	tokens, heads int
}

func buildAttention(b *builder, l *Layer, in []int) (layer, []int, error) {
	l.Heads = cmp.Or(l.Heads, 1)
	if err := cmp.Or(infer("dim", &l.Dim, in[1]), checkSize("heads", l.Heads)); err != nil {
		return nil, nil, err
	}
	dim := l.Dim
	if dim%l.Heads != 0 {
		return nil, nil, fault.In("heads", fault.New("nn.heads", "dim", dim))
	}
	a := attention{b.linear("in_proj_", dim, 3*dim), b.linear("out_proj.", dim, dim), in[0], dim, l.Heads}
	a.project.weight.draw = b.init.weights(dim, 3*dim, xavierBound(dim, 3*dim))
	a.project.bias.draw, a.mix.bias.draw = constant(0), constant(0)
	b.hold(a.tokens, 4*dim+a.heads*a.tokens)
	return a.record, in, nil
}

func (a attention) record(p *pass, x []float32) ([]float32, backward) {
	headSize, width := a.dim/a.heads, a.heads*a.tokens*p.lanes
	scale := float32(1 / math.Sqrt(float64(headSize)))
	// Each view below is [head, token, feature] or [head, query, key].
	part := func(data []float32, index, parts int) view {
		return view{Data: data[index*a.dim*p.lanes:], Block: headSize * p.lanes, Row: parts * a.dim * p.lanes, Col: p.lanes}
	}
	pairs := func(data []float32) view {
		return view{Data: data, Block: a.tokens * p.lanes, Row: p.lanes, Col: width}
	}
	compare := size{Blocks: a.heads, Rows: a.tokens, Cols: a.tokens, Depth: headSize, Width: p.lanes}
	gather := size{Blocks: a.heads, Rows: a.tokens, Cols: headSize, Depth: a.tokens, Width: p.lanes}
	columns, byKey := size{Rows: a.tokens, Width: width}, func(data []float32) view { return grid(data, a.tokens, width) }

	projected, projectBack := a.project.record(p, x)
	query, key, value := part(projected, 0, 3), part(projected, 1, 3), part(projected, 2, 3)
	weights, gathered := p.buffer(a.tokens, a.heads, a.tokens), like(x)
	p.Add(kernel.LaneMatMul, compare, pairs(weights), query, key.Transposed())
	p.scale(weights, weights, scale)
	_, total := p.softmaxParts(weights, weights, width)
	p.Add(kernel.Div, columns, byKey(weights), byKey(weights), flat(total))
	p.Add(kernel.LaneMatMul, gather, part(gathered, 0, 1), pairs(weights), value)
	p.attended = append(p.attended, attentionWeights{weights, a.tokens, a.heads})
	y, mixBack := a.mix.record(p, gathered)

	return y, func(dy []float32, needed bool) []float32 {
		dGathered, dScores, dProjected := part(mixBack(dy, true), 0, 1), like(weights), like(projected)
		p.Add(kernel.LaneMatMul, gather, part(dProjected, 2, 3), pairs(weights).Transposed(), dGathered)
		p.Add(kernel.LaneMatMul, compare, pairs(dScores), dGathered, value.Transposed())
		expected := make([]float32, width)
		p.Add(kernel.LaneMatMul, size{Depth: a.tokens, Width: width}, flat(expected), byKey(weights).Transposed(), byKey(dScores))
		p.Add(kernel.SoftmaxBack, columns, byKey(dScores), byKey(weights), flat(expected), kernel.Constant(scale))
		p.Add(kernel.LaneMatMul, gather, part(dProjected, 0, 3), pairs(dScores), key)
		p.Add(kernel.LaneMatMul, gather, part(dProjected, 1, 3), pairs(dScores).Transposed(), query)
		return projectBack(dProjected, needed)
	}
}

// Attention returns, for one sample, the weights [heads, queries, keys] of each attention layer, nested ones included.
func (n *Network) Attention(x []float32) []Tensor {
	p := newPass(count(n.input...), kernel.Lanes)
	n.model.record(p, p.x, nil)
	p.evaluate(x, 1)
	tensors := make([]Tensor, len(p.attended))
	for i, weights := range p.attended {
		queries := weights.heads * weights.tokens
		byKey, byQuery := make([]float32, queries*weights.tokens), make([]float32, queries*weights.tokens)
		p.store(byKey, weights.data, 0)
		kernel.Transpose(byQuery, byKey, weights.tokens, queries, weights.tokens, queries)
		tensors[i] = Tensor{[]int{weights.heads, weights.tokens, weights.tokens}, byQuery}
	}
	return tensors
}
