import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from pipeline.config import Decoding, Model
from pipeline.errors import GistmillError
from pipeline.models import ARCHITECTURES, seq2seq
from pipeline.models.generation import Beam, Generator, open_converted
from pipeline.models.pieces import Seq2SeqPieces, fitted
from pipeline.models.pretrained import converted_folder
from pipeline.models.task import Example, Source, Task
from tests.helpers import SAMPLE, read_records

ARTICLES = [record.text for record in read_records("cnndm", SAMPLE / "cnndm", "train")]
TEXTS = [article[: 90 + 40 * number] for number, article in enumerate(ARTICLES)]


@pytest.fixture
def model(tiny_bart):
    return Model(architecture="seq2seq", pretrained=str(tiny_bart))


def generate(model, texts, **decoding):
    generator = Generator(
        open_converted(converted_folder(model, "float32"), 2), Decoding(**decoding)
    )
    return [made for (made,) in generator.start([Source([text]) for text in texts])()]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({}, {}), ({"min_pieces": 0}, {"min_length": 0}), ({"max_pieces": 9}, {"max_length": 12})],
)
def test_the_fast_path_writes_what_transformers_writes(model, ours, theirs):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(model.pretrained)
    plain = transformers.AutoModelForSeq2SeqLM.from_pretrained(model.pretrained)
    expected = []
    for text in TEXTS:
        inputs = tokenizer(text, truncation=True, max_length=128, return_tensors="pt")
        expected.append(
            tokenizer.decode(plain.generate(**inputs, **theirs)[0], skip_special_tokens=True)
        )
    assert len(set(expected)) > 2
    assert [result.beams[0].text for result in generate(model, TEXTS, **ours)] == expected


def test_cut_sources_and_unfinished_summaries_are_reported(model):
    short, long = generate(model, [TEXTS[0], ARTICLES[0]], min_pieces=5, max_pieces=5)
    assert short.pieces_cut == 0 < long.pieces_cut
    assert not long.beams[0].finished


def test_a_tiny_source_has_no_least_length(model):
    tiny = ["Rain.", "Sun.", "Fog."]
    assert generate(model, tiny, min_pieces=20) == generate(model, tiny, min_pieces=0)
    assert generate(model, TEXTS, min_pieces=20) != generate(model, TEXTS, min_pieces=0)


def test_limits_past_the_position_table_are_refused(model):
    with pytest.raises(GistmillError, match=r"source_pieces is 500, but .* allows 128"):
        generate(model, TEXTS, source_pieces=500)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(GistmillError, match=f"could not load the model '{tmp_path}'"):
        converted_folder(Model(architecture="seq2seq", pretrained=str(tmp_path)))


def test_order_and_output_do_not_depend_on_threads(model):
    examples = [Example(str(n), TEXTS, [[n % 10]] if n % 3 else [[0], [1]]) for n in range(40)]
    one, four = (list(seq2seq.summarize(examples, Task(model, threads=n))) for n in (1, 4))
    assert [summary.id for summary in one] == [example.id for example in examples]
    assert one == four


@pytest.mark.parametrize(
    ("text", "finished", "expected"),
    [
        ("One ends.<n>Two is cut", False, ["One ends."]),
        ("One ends. Two has no stop", True, ["One ends.", "Two has no stop"]),
        ("The only one is cut", False, ["The only one is cut"]),
    ],
)
def test_a_sentence_that_the_limit_cut_is_trimmed(text, finished, expected):
    assert seq2seq.whole_sentences(Beam(text, finished)) == expected


@given(st.lists(st.integers(1, 12), min_size=1, max_size=40))
def test_a_source_that_splits_loses_no_word(tiny_bart, lengths):
    pieces = Seq2SeqPieces(Tokenizer.from_file(str(tiny_bart / "tokenizer.json")))
    source = Source([" ".join(["the"] * length) for length in lengths])
    parts = fitted(pieces, source, 20, splits=True)
    assert all(len(ids) <= 20 and not cut for ids, cut in parts)
    assert sum(pieces.tokenizer.decode(ids).count("the") for ids, _ in parts) == sum(lengths)


def test_a_long_session_is_split_unless_told_otherwise_and_then_the_cut_is_counted(tiny_bart):
    model = Model(architecture="seq2seq", pretrained=str(tiny_bart))
    sentences = ["The man said that it was so."] * 40
    example = Example("", sentences, [range(30), range(28, 40)], sessions=[0, 30])
    split, cut = (
        next(ARCHITECTURES["seq2seq"].summarize([example], Task(model, decoding=decoding)))
        for decoding in (Decoding(), Decoding(overflow="cut"))
    )
    assert split.pieces_cut == 0 < cut.pieces_cut
    assert len(split.sentences) > len(cut.sentences) and set(split.places) == {0, 30}
