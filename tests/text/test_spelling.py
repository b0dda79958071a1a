import pytest

from pipeline.text.spelling import Spelling

SOURCE = ["The U.S. café of José McKay sold 1,200 anti-war T-shirts.", "It’s shut, McKay says."]


@pytest.mark.parametrize(
    ("written", "restored"),
    [
        ("mckay sold 1, 200 anti - war t - shirts.", "McKay sold 1,200 anti-war T-shirts."),
        ("jose ' s cafe in the u. s. is shut.", "José's café in the U.S. is shut."),
    ],
)
def test_words_are_written_as_in_the_source(written, restored):
    assert Spelling(SOURCE)(written) == restored


def test_tokenised_lower_case_text_stays_so():
    assert Spelling(["is it safe ? no ."])("it is safe.") == "it is safe ."
