package export

import (
	_ "embed"
	"fmt"
	"strings"

	"approxlab/core/nn"
)

// modules defines the layers that PyTorch lacks, with two blank lines between classes.
//
//go:embed python/modules.py
var modules string

var plainModules = map[string]string{
	"tanh": "nn.Tanh()", "sigmoid": "nn.Sigmoid()", "relu": "nn.ReLU()", "gelu": `nn.GELU(approximate="tanh")`,
	"identity": "nn.Identity()", "sin": "Sin()", "step": "Step()", "square": "Square()", "gompertz": "Gompertz()",
	"flatten": "nn.Flatten()", "global_max_pool": "GlobalMaxPool()", "global_avg_pool": "GlobalAvgPool()", "token_mean": "TokenMean()",
}

// sequential writes layers, which must be valid, as a call of one of Python's containers.
func sequential(container string, input []int, layers []nn.Layer, indent string) string {
	infos, _ := nn.Describe(input, layers)
	var call strings.Builder
	for _, info := range infos {
		fmt.Fprintf(&call, "%s    %s,\n", indent, module(info, indent+"    "))
	}
	return container + "(\n" + call.String() + indent + ")"
}

func module(info nn.LayerInfo, indent string) string {
	switch l := info.Layer; l.Type {
	case "dense":
		return fmt.Sprintf("nn.Linear(%d, %d)", l.In, l.Out)
	case "leaky_relu":
		return fmt.Sprintf("nn.LeakyReLU(%v)", *l.NegativeSlope)
	case "batchnorm1d":
		return fmt.Sprintf("nn.BatchNorm1d(%d, eps=%v, momentum=%v)", l.Features, l.Eps, *l.Momentum)
	case "layernorm":
		return fmt.Sprintf("nn.LayerNorm(%d, eps=%v)", l.Features, l.Eps)
	case "residual":
		return sequential("Residual", info.Input, l.Layers, indent)
	case "conv2d":
		return fmt.Sprintf("nn.Conv2d(%d, %d, %d, padding=%d)", l.In, l.Out, l.Kernel, l.Padding)
	case "maxpool2d":
		return fmt.Sprintf("nn.MaxPool2d(%d)", l.Kernel)
	case "self_attention":
		return fmt.Sprintf("SelfAttention(%d, %d, batch_first=True)", l.Dim, l.Heads)
	case "rnn", "lstm":
		return fmt.Sprintf("%s(%d, %d, batch_first=True)", strings.ToUpper(l.Type), l.In, l.Hidden)
	case "wavelet_elman":
		return fmt.Sprintf("WaveletElman(%d, %d)", l.In, l.Hidden)
	case "fourier":
		return fmt.Sprintf("Fourier(%d, %d)", l.In, l.Features)
	case "patches":
		return fmt.Sprintf("Patches(%d, stride=%[1]d)", l.Size)
	case "positions":
		return fmt.Sprintf("Positions(%d, %d)", info.Input[0], info.Input[1])
	case "kan":
		return fmt.Sprintf("KAN(%d, %d, grid=%d, reach=%v)", l.In, l.Out, l.Grid, l.Range)
	}
	return plainModules[info.Layer.Type]
}

// modulesFor returns the classes that a model uses.
func modulesFor(model string) string {
	var used strings.Builder
	for class := range strings.SplitSeq(strings.TrimSpace(modules), "\n\n\n") {
		if name, _, _ := strings.Cut(strings.TrimPrefix(class, "class"), "("); strings.Contains(model, name+"(") {
			used.WriteString("\n\n" + class + "\n")
		}
	}
	return used.String()
}
