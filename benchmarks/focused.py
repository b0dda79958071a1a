"""`focused` on news, against bart-large-cnn on whole articles in CTranslate2 int8, beam 4."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import bart
from benchmarks.common import THREADS, Result, apart, documents, rouge_check, timed
from pipeline.config import Model
from pipeline.models.pretrained import TOKENIZER_FILE, converted_folder
from pipeline.tables import Row

MODEL = Model(architecture="focused", pretrained=bart.NAME)


def run(data: Path) -> Iterator[Result]:
    for count in (10, 100):
        rows = documents(data, "cnndm", "test", count)
        theirs, expected = apart(timed, _translate, converted_folder(MODEL), rows)
        ours, found = apart(timed, bart.summarize, MODEL, rows)
        check = rouge_check(expected, found, rows)
        yield Result(f"`focused`, {count} articles", "BART in CTranslate2", theirs, ours, 2, check)


def _translate(folder: Path, rows: list[Row]) -> list[str]:
    import ctranslate2
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.enable_truncation(1024)
    translator = ctranslate2.Translator(str(folder), inter_threads=THREADS, intra_threads=1)
    results = translator.translate_batch(
        [tokenizer.encode(" ".join(row["sentences"])).tokens for row in rows],
        [["<s>"]] * len(rows),
        max_batch_size=2048,
        batch_type="tokens",
        beam_size=4,
        length_penalty=2,
        no_repeat_ngram_size=3,
        min_decoding_length=55,
        max_decoding_length=140,
    )
    return [
        tokenizer.decode(list(map(tokenizer.token_to_id, own.hypotheses[0]))) for own in results
    ]
