"""The PDF reader against science-parse: python -m benchmarks.pdfs FOLDER"""

import argparse
import re
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pypdfium2

from benchmarks.common import timed
from pipeline.datasets.papers import read_paper
from pipeline.datasets.pdf.headings import REFERENCES, bare_name
from pipeline.datasets.records import Paper, Section


def body_bigrams(paper: Paper) -> Counter[tuple[str, str]]:
    """Pairs of adjacent words in the sections' text, each as often as it occurs."""
    texts = (unicodedata.normalize("NFKC", section.text).lower() for section in paper.body)
    return Counter(pair for text in texts for pair in pairwise(re.findall(r"[^\W_]+", text)))


def recall_of_content(paper: Paper, parse: Paper) -> float:
    """Allows for a parse that has the abstract or the reference list among its sections."""
    body = [part for part in parse.body if not REFERENCES.fullmatch(bare_name(part.heading))]
    expected = body_bigrams(parse._replace(body=body))
    found = body_bigrams(paper._replace(body=[Section("", paper.abstract), *paper.body]))
    return (found & expected).total() / max(expected.total(), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds ID.pdf and science-parse's ID.json")
    folder = parser.parse_args().folder
    pdfs = [pdf for pdf in sorted(folder.glob("*.pdf")) if pdf.with_suffix(".json").exists()]
    if not pdfs:
        parser.error(f"{folder} has no pair of ID.pdf and ID.json")

    read_paper(pdfs[0])  # imports
    print("| Paper | Pages | Recall | Recall of content | Precision | ms a page |")
    print("|---|---|---|---|---|---|")
    for pdf in pdfs:
        seconds, paper = timed(read_paper, pdf)
        parse = read_paper(pdf.with_suffix(".json"))
        found, expected = body_bigrams(paper), body_bigrams(parse)
        shared = (found & expected).total()
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            pages = len(document)
        print(
            f"| {pdf.stem} | {pages} | {shared / max(expected.total(), 1):.1%} "
            f"| {recall_of_content(paper, parse):.1%} "
            f"| {shared / max(found.total(), 1):.1%} | {1000 * seconds / pages:.0f} |"
        )


if __name__ == "__main__":
    main()
