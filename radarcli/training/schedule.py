"""How long and how fast to train. Apart from the loop so that reading it does not import torch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    epochs: int
    minutes: float
    batch: int
    """Examples a step, in each process."""
    learning_rate: float
    seed: int = 0
    checks: int = 12
    """Validations, spread evenly over the run."""
    patience: int = 4
    """Validations without a new best that end the run."""
