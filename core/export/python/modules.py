class Sin(nn.Module):
    def forward(self, x):
        return torch.sin(x)


class Step(nn.Module):
    def forward(self, x):
        return (x >= 0) + 0 * x  # the second term gives it a gradient, of zero


class Square(nn.Module):
    def forward(self, x):
        return x * x


class Gompertz(nn.Module):
    def forward(self, x):
        return torch.exp(-torch.exp(-x.clamp(min=-30)))


class Residual(nn.Sequential):
    def forward(self, x):
        return x + super().forward(x)


class GlobalMaxPool(nn.Module):
    def forward(self, x):
        return x.flatten(2).max(2).values


class GlobalAvgPool(nn.Module):
    def forward(self, x):
        return x.flatten(2).mean(2)


class SelfAttention(nn.MultiheadAttention):
    def forward(self, x):
        return super().forward(x, x, x, need_weights=False)[0]


class RNN(nn.RNN):
    def forward(self, x):
        return super().forward(x)[0][:, -1]


class LSTM(nn.LSTM):
    def forward(self, x):
        return super().forward(x)[0][:, -1]


class WaveletElman(nn.RNN):
    """An Elman network whose units are Morlet wavelets, each with a shift and a scale."""

    def __init__(self, inputs, hidden):
        super().__init__(inputs, hidden)
        self.shift = nn.Parameter(torch.zeros(hidden))
        self.scale = nn.Parameter(torch.ones(hidden))

    def forward(self, x):
        h = x.new_zeros(len(x), self.hidden_size)
        for now in x.unbind(1):
            z = now @ self.weight_ih_l0.T + self.bias_ih_l0 + h @ self.weight_hh_l0.T + self.bias_hh_l0
            u = (z - self.shift) / self.scale
            h = torch.cos(1.75 * u) * torch.exp(-u * u / 2)
        return h


class Fourier(nn.Module):
    """Sines and cosines of the inputs, at fixed frequencies."""

    def __init__(self, inputs, features):
        super().__init__()
        self.register_buffer("frequencies", torch.zeros(features, inputs))

    def forward(self, x):
        angles = 2 * math.pi * (x @ self.frequencies.T)
        return torch.cat([angles.sin(), angles.cos()], 1)


class Patches(nn.Unfold):
    def forward(self, x):
        return super().forward(x).transpose(1, 2)


class Positions(nn.Module):
    def __init__(self, tokens, features):
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(tokens, features))

    def forward(self, x):
        return x + self.weight


class TokenMean(nn.Module):
    def forward(self, x):
        return x.mean(1)


class KAN(nn.Linear):
    """Each edge is a straight line plus a cubic B-spline on a grid from -reach to reach."""

    def __init__(self, inputs, outputs, grid, reach):
        super().__init__(inputs, outputs)
        self.spline = nn.Parameter(torch.zeros(outputs, inputs, grid + 3))
        self.gap = 2 * reach / grid
        self.knots = (torch.arange(grid + 3) - 1) * self.gap - reach

    def forward(self, x):
        distance = ((x[..., None] - self.knots) / self.gap).abs()
        basis = (torch.relu(2 - distance) ** 3 - 4 * torch.relu(1 - distance) ** 3) / 6
        return super().forward(x) + basis.flatten(1) @ self.spline.flatten(1).T
