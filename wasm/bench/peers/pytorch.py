"""Time native PyTorch on one thread. Reads {rules, experiments} as JSON; writes each one's routes as race.js does."""

import json
import sys
import time
from pathlib import Path

import torch
from torch import nn

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[3] / "core/nn/testdata"))
import parity  # noqa: E402  (its layers are the reference for ours)


class Apply(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.forward = function


class Attention(nn.MultiheadAttention):
    def forward(self, x):
        return super().forward(x, x, x, need_weights=False)[0]


parity.LAYERS |= {
    "self_attention": lambda s: Attention(s["dim"], 1, batch_first=True),
    "patches": lambda s: Apply(lambda x: nn.functional.pixel_unshuffle(x, s["size"]).flatten(2).mT),
    "token_mean": lambda s: Apply(lambda x: x.mean(1)),
}


def tensor(spec):
    return torch.tensor(spec["data"], dtype=torch.float32).reshape(spec["shape"])


def race(experiment, rules):
    model = nn.Sequential(*parity.build(experiment["layers"]))
    model.load_state_dict({name: tensor(value) for name, value in experiment["params"].items()})
    x, y = tensor(experiment["data"]["x"]), tensor(experiment["data"]["y"])
    measure = parity.LOSSES[experiment["loss"]]
    optimizer = torch.optim.Adam(model.parameters(), lr=experiment["optimizer"]["lr"], fused=True)

    def step():
        optimizer.zero_grad()
        measure(model(x), y).backward()
        optimizer.step()

    def steps_per_second():
        start, steps = time.perf_counter(), 0
        while (spent := time.perf_counter() - start) < rules["seconds"]:
            step()
            steps += 1
        return steps / spent

    for _ in range(rules["checkSteps"]):
        step()
    loss = measure(model(x), y).item()
    rates = [steps_per_second() for _ in range(rules["rounds"] + 1)]
    return [{"route": "fused Adam", "rate": max(rates[1:]), "loss": loss}]


torch.set_num_threads(1)
request = json.load(sys.stdin)
json.dump([race(experiment, request["rules"]) for experiment in request["experiments"]], sys.stdout)
