"""Losses over a model's next-token logits."""

from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class InTrust:
    """Huang et al.'s Incomplete-Trust loss, with the RADAR authors' settings. Beta 0 is cross-entropy."""

    alpha: float = 1.0
    beta: float = 0.8
    delta: float = 0.5

    def __call__(self, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """For each row, -alpha * sum(q log p) - beta * sum(p log(delta p + (1 - delta) q))."""
        log_p = logits.float().log_softmax(-1)
        own = log_p.gather(-1, labels[:, None])[:, 0]
        if not self.beta:
            return -self.alpha * own
        # Away from the label q is 0, so the logarithm splits there and cannot underflow.
        log_delta, log_rest = torch.tensor([self.delta, 1 - self.delta], device=own.device).log()
        unlabelled = (log_p.exp() * (log_p + log_delta)).sum(-1)
        correction = own.exp() * (torch.logaddexp(own + log_delta, log_rest) - own - log_delta)
        losses: torch.Tensor = -self.alpha * own - self.beta * (unlabelled + correction)
        return losses
