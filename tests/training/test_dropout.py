import pytest
import torch
from torch.nn import functional

from pipeline.training.dropout import QuickDropout


def test_masks_have_the_rate_and_follow_the_seed():
    def dropped(seed):
        torch.manual_seed(seed)
        with QuickDropout():
            return torch.nn.Dropout(0.3)(torch.ones(100_000))

    first, other = dropped(0), dropped(1)
    assert first.mean() == pytest.approx(1, abs=0.01) and torch.equal(first, dropped(0))
    assert ((first == 0) & (other == 0)).float().mean() == pytest.approx(0.09, abs=0.005)


@pytest.mark.parametrize(
    "options",
    [
        {"is_causal": True},
        {"attn_mask": torch.tensor([[True, False, True, True]]), "scale": 1.0},
        {"attn_mask": torch.linspace(-3, 3, 16).view(4, 4)},
    ],
)
def test_attention_is_torchs_on_average_and_not_each_time(options):
    torch.manual_seed(0)
    given = torch.randn(3, 1, 2, 4, 8)
    with QuickDropout():
        found = functional.scaled_dot_product_attention(
            *given.expand(-1, 20_000, -1, -1, -1), dropout_p=0.2, **options
        )
    expected = functional.scaled_dot_product_attention(*given, **options)[0]
    torch.testing.assert_close(found.mean(0), expected, atol=0.04, rtol=0)
    assert found.std(0).mean() > 0.1
