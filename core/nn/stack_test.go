package nn_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approxlab/core/nn"
)

// randomStack draws layers of any type, keeping each that the network accepts.
func randomStack(random *rand.Rand, input []int, length int) (layers []nn.Layer) {
	types := nn.LayerTypes()
	for range 8 * length {
		size := func() int { return 1 + random.IntN(4) }
		l := nn.Layer{Type: types[random.IntN(len(types))]}
		switch l.Type {
		case "dense", "kan":
			l.Out = size()
		case "conv2d":
			l.Out, l.Kernel, l.Padding = size(), size(), size()-1
		case "maxpool2d":
			l.Kernel = size()
		case "patches":
			l.Size = size()
		case "self_attention":
			l.Heads = size()
		case "rnn", "lstm", "wavelet_elman":
			l.Hidden = size()
		case "residual":
			l.Layers = randomStack(random, input, length/2)
		}
		if _, err := nn.Describe(input, append(layers, l)); err == nil && len(layers) < length {
			layers = append(layers, l)
		}
	}
	return layers
}

// Layers share and overwrite buffers. Run in networks of one layer each, they cannot, so the results must agree.
func TestAnyStackAgreesWithItsLayersOneByOne(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		input, rows := []int{2, 4, 6}[random.IntN(3):], 1+random.IntN(20)
		layers := randomStack(random, input, 6)
		net, name := must(nn.New(nn.Config{Input: input, Layers: layers, Seed: seed})), fmt.Sprint("seed ", seed)
		x, y := batch(net, rows)

		passed := x
		for i, info := range net.Layers() {
			alone := must(nn.New(nn.Config{Input: info.Input, Layers: []nn.Layer{info.Layer}}))
			params, all := alone.Params(), net.Params()
			for key := range params {
				params[key] = all[fmt.Sprint(i, key[1:])]
			}
			if err := alone.SetParams(params); err != nil {
				t.Fatal(err)
			}
			passed = alone.Predict(passed, rows)
		}
		checkClose(t, name, net.Predict(x, rows), passed, 0)

		net.InspectGradients(x, y, rows, "mse_mean")
		inspected := net.Grads()
		if loss := must(nn.NewTrainer(net, "mse_mean", adam, 1)).Step(x, y, rows); math.IsNaN(float64(loss)) {
			t.Errorf("%s: the loss is NaN", name)
		}
		checkTensors(t, name, net.Grads(), inspected, 0)
	}
}
