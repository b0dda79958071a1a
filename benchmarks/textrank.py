"""`textrank` on papers, against sumy's TextRank. Both get the sentences, and take 600 words."""

import re
from collections.abc import Iterator
from pathlib import Path

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words
from threadpoolctl import threadpool_limits

from benchmarks.common import Result, documents, rouge_check, timed
from pipeline.config import Length, Model
from pipeline.models import ARCHITECTURES
from pipeline.models.task import Task, take
from pipeline.stages.views import example_of
from pipeline.tables import Row
from pipeline.text.lexicon import load_lexicon

LENGTH = Length(words=600)


class Words:
    """sumy's own tokenizer needs NLTK's data, and is slower."""

    to_words = staticmethod(re.compile(r"[^\W\d_][^\W\d_'-]*").findall)


def run(data: Path) -> Iterator[Result]:
    papers = documents(data, "longsumm", "train", 110)
    load_lexicon(None)
    for rows in (papers[:10], papers[10:]):
        with threadpool_limits(1):
            (theirs, expected), (ours, found) = (timed(side, rows) for side in (_sumy, _ours))
        check = rouge_check(expected, found, rows)
        yield Result(f"`textrank`, {len(rows)} papers", "sumy", theirs, ours, 40, check)


def _ours(rows: list[Row]) -> list[str]:
    task = Task(Model(architecture="textrank"), LENGTH)
    summaries = ARCHITECTURES["textrank"].summarize(map(example_of, rows), task)
    return ["\n".join(summary.sentences) for summary in summaries]


def _sumy(rows: list[Row]) -> list[str]:
    ranker = TextRankSummarizer(Stemmer("english"))
    ranker.stop_words = get_stop_words("english")
    summaries = []
    for texts in (row["sentences"] for row in rows):
        sentences = [Sentence(text, Words) for text in texts]
        rated = ranker.rate_sentences(ObjectDocumentModel([Paragraph(sentences)]))
        best_first = sorted(range(len(texts)), key=lambda at: -rated[sentences[at]])
        summaries.append("\n".join(texts[at] for at in sorted(take(texts, best_first, LENGTH))))
    return summaries
