import pytest

from pipeline.datasets.screening import summary_fault, text_fault
from tests.helpers import SAMPLE, read_records


def test_gibberish_is_told_from_other_languages_and_numbers():
    assert text_fault("H I J K \\ ] S a P ! $ % " * 9).reason == "gibberish"
    assert text_fault("Это обычный текст о погоде. " * 9) is None
    assert text_fault("1 2 3 4 " * 100 + "plain words follow the table " * 100) is None


@pytest.mark.parametrize(
    ("summary", "is_paper", "is_stub"),
    [
        ("https://example.org/a [url]", False, True),
        ("Rain.", False, False),
        ("See my post.", True, True),
    ],
)
def test_stub_summaries(summary, is_paper, is_stub):
    fault = summary_fault(summary, "Some text.", is_paper)
    assert (fault and fault.reason) == ("stub summary" if is_stub else None)


def test_a_summary_of_another_paper_is_caught():
    first, second, third = read_records("longsumm", SAMPLE / "longsumm")
    summary = f"{first.references[0]} {second.references[0]}"
    assert summary_fault(summary, f"{first.text} {second.text}", is_paper=True) is None
    assert summary_fault(summary, third.text, is_paper=True).reason == "summary of another paper"
