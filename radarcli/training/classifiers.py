"""Fits the small models that weigh a check's features."""

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from radarcli.scan.calibration import Numbers

_MEMBERS = 2
_WIDTH = 24
_STEPS = 1500
_BATCH = 512
_DECAY = 4


def fit_network(clean: Numbers, faulty: Numbers) -> tuple[Numbers, Numbers]:
    """An average of a few small networks, written as one wider one: its hidden and output weights."""
    both = np.concatenate([clean, faulty])
    mean, spread = both.mean(0), both.std(0) + 0.01
    good, bad = (torch.from_numpy((rows - mean) / spread).float() for rows in (clean, faulty))
    generator = torch.Generator().manual_seed(0)
    hidden = (torch.randn(_MEMBERS, len(mean), _WIDTH, generator=generator) * 0.1).requires_grad_()
    output = (torch.randn(_MEMBERS, _WIDTH, 1, generator=generator) * 0.1).requires_grad_()
    hidden_bias, bias = (torch.zeros(_MEMBERS, 1, width, requires_grad=True) for width in (_WIDTH, 1))
    optimizer = torch.optim.Adam([hidden, output, hidden_bias, bias])

    def weigh(rows: torch.Tensor, count: int) -> torch.Tensor:
        drawn = rows[torch.randint(len(rows), (_MEMBERS, count), generator=generator)]
        return (drawn @ hidden + hidden_bias).relu() @ output + bias

    for step in range(_STEPS):
        optimizer.param_groups[0]["lr"] = 0.01 * (1 - step / _STEPS)
        # Clean names weigh more: the thresholds lie far out in their tail, so that is where to be right.
        loss = 10 * _loss(weigh(good, 3 * _BATCH), 0) + _loss(weigh(bad, _BATCH // 2), 1)
        loss += _DECAY * (hidden.square().sum() + output.square().sum()) / (_MEMBERS * len(faulty))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

    weights = torch.cat(list(hidden.detach()), 1).double().numpy() / spread[:, None]
    offsets = hidden_bias.detach().flatten().double().numpy() - mean @ weights
    outputs = torch.cat([output.flatten() / _MEMBERS, bias.mean()[None]]).detach().double().numpy()
    return np.vstack([weights, offsets]), outputs


def fit_sway(clean: Numbers, faulty: Numbers) -> Numbers:
    """How far the language model's opinion should move the log-odds, which are each row's first column.

    The result leaves the average clean suspect where it was.
    """
    mean, spread = clean[:, 1:].mean(0), np.concatenate([clean, faulty])[:, 1:].std(0) + 0.01
    weights = torch.zeros(len(mean), dtype=torch.float64, requires_grad=True)
    bias = torch.zeros(1, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.Adam([weights, bias], 0.05)

    def weigh(rows: Numbers) -> torch.Tensor:
        return torch.from_numpy(rows[:, 0]) + torch.from_numpy((rows[:, 1:] - mean) / spread) @ weights + bias

    for _ in range(400):
        loss = _loss(weigh(clean), 0) + _loss(weigh(faulty), 1)
        loss += 4 * weights.square().sum() / min(len(clean), len(faulty))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    sway = weights.detach().numpy() / spread
    return np.append(sway, -mean @ sway)


def _loss(odds: torch.Tensor, label: int) -> torch.Tensor:
    return binary_cross_entropy_with_logits(odds, torch.full_like(odds, label))
