import pytest
from accelerate.state import AcceleratorState


@pytest.fixture(autouse=True)
def _fresh_accelerator():
    """accelerate keeps the first device that a process trains on."""
    yield
    AcceleratorState._reset_state(reset_partial_state=True)
