import pytest
import torch

from radarcli.training.losses import InTrust

LABELS = torch.tensor([0, 3, 6, 2])


def follow_the_formula(logits, alpha, beta, delta):
    p, q = logits.softmax(-1), torch.nn.functional.one_hot(LABELS, 7)
    return alpha * -(q * p.log()).sum(-1) + beta * -(p * (delta * p + (1 - delta) * q).log()).sum(-1)


@pytest.mark.parametrize("settings", [(1, 0.8, 0.5), (0.5, 2, 0.2), (1, 0, 0.5)])
def test_in_trust_and_its_gradient_follow_the_formula(settings):
    logits = torch.randn(4, 7, generator=torch.Generator().manual_seed(0), requires_grad=True)
    ours, theirs = InTrust(*settings)(logits, LABELS), follow_the_formula(logits, *settings)
    assert torch.allclose(ours, theirs, atol=1e-5)
    assert torch.allclose(*(torch.autograd.grad(each.sum(), logits)[0] for each in (ours, theirs)), atol=1e-5)


def test_the_defaults_are_the_authors():
    assert InTrust() == InTrust(1, 0.8, 0.5)


def test_a_sure_wrong_answer_has_a_finite_loss():
    assert InTrust()(torch.tensor([[500.0, -500.0]]), torch.tensor([1])).item() == pytest.approx(
        1000.55, abs=0.01
    )
