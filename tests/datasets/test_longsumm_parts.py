"""TalkSumm's papers, and papers with no summary."""

import json
import shutil
from zipfile import ZipFile

import pytest

from pipeline import tables
from pipeline.datasets import FORMATS
from pipeline.datasets.longsumm import blind, talksumm
from pipeline.errors import GistmillError
from pipeline.stages import labels
from tests import pdfs
from tests.helpers import SAMPLE, make_documents, read_records, rows_of
from tests.remote import TALK, TALK_SENTENCE, longsumm_published


@pytest.fixture
def root(tmp_path):
    root = longsumm_published(tmp_path / "data", "https://example.org")
    shutil.copytree(SAMPLE / "longsumm/papers", root / "papers")
    (root / "talksumm_papers").mkdir()
    return root


def write_talk(path):
    text = f"{pdfs.prose(0, 2)} {TALK_SENTENCE.replace('simple', 'plain')} {pdfs.prose(1, 2)}"
    path.write_text(json.dumps({"title": TALK.upper(), "sections": [{"text": text}]}))


def label(documents, source="talksumm", most=None, **held_out):
    out = documents.with_name("labels.parquet")
    labels.run(
        source=source, most=most, protocol="longsumm", documents=documents, labels=out,
        held_out=held_out,
    )  # fmt: skip
    return [row["labelled"] for row in rows_of(out)], tables.counts(out)


@pytest.mark.parametrize(
    "name", ["talksumm_papers/{id}.json", "papers/a_talk_on_rivers.json", "talksumm_papers/7.json"]
)
def test_an_extract_finds_its_paper_by_id_or_title_and_its_sentence_by_text(root, tmp_path, name):
    (link,) = talksumm.links(root)
    write_talk(root / name.format(id=link.id))
    long_extract = (
        f"7\t12\t{TALK_SENTENCE}\n8\t3\tNothing like these nine odd words occurs anywhere in it."
    )
    (root / "extractive_summaries/talksumm_summaries.zip").unlink()
    (root / "extractive_summaries/A Talk on Rivers.txt").write_text(long_extract)
    documents, dropped = make_documents("longsumm", root, tmp_path, "talksumm")
    labelled, counts = label(documents)
    assert (labelled, counts["sentences unmatched"], dropped) == ([[2]], 1, [])


def test_unmatched_and_malformed_extracts_are_listed_and_stop_nothing(root, tmp_path):
    (root / "extractive_summaries/Other.txt").write_text("1\t2\tFine.\n\nNo index here.")
    documents, dropped = make_documents("longsumm", root, tmp_path, "talksumm")
    assert [row["reason"] for row in dropped] == ["unreadable", "no paper"]
    assert "Other.txt, line 3" in dropped[0]["detail"]
    assert label(documents, test=documents)[0] == []


def test_a_damaged_archive_is_named(root):
    (root / "extractive_summaries/talksumm_summaries.zip").write_bytes(b"PK")
    with pytest.raises(GistmillError, match=r"talksumm_summaries\.zip: cannot be read"):
        read_records("longsumm", root, "talksumm")


def test_a_talksumm_paper_that_is_also_held_out_gets_no_label(root, tmp_path):
    test, _ = make_documents("longsumm", SAMPLE / "longsumm", tmp_path)
    extract = "\n".join(f"0\t1\t{text}" for text in rows_of(test)[2]["sentences"][:3])
    (root / "extractive_summaries/4107.txt").write_text(extract)
    documents, _ = make_documents("longsumm", root, tmp_path, "talksumm")
    assert label(documents)[0] == [[0, 1, 2]]
    assert label(documents, test=test)[0] == [[]]


def test_oracle_labels_stop_at_a_length_in_sentences(tmp_path):
    documents, _ = make_documents("longsumm", SAMPLE / "longsumm", tmp_path, "train")
    free, capped = (label(documents, "oracle", most)[0] for most in (None, 2))
    assert all(len(few) == 2 and set(few) < set(all) for few, all in zip(capped, free, strict=True))


@pytest.mark.parametrize("listing", ["README.md", "list.csv"])
def test_the_blind_test_has_its_listed_papers_and_any_others(root, listing):
    (folder := root / "blind_test").mkdir()
    (root / "list.csv").write_text("Paper ID;Paper link\n1000;https://example.org/1000\n1001;\n")
    (root / listing).rename(folder / listing)
    before = FORMATS["longsumm"].locate(root)["train"]
    for name in ("1001", "extra"):
        write_talk(folder / f"{name}.json")
    missing, *found = read_records("longsumm", root, "blind")
    assert (missing.id, missing.reason) == ("1000", "no paper")
    assert [(record.id, record.references) for record in found] == [("1001", []), ("extra", [])]
    assert blind.links(root) == [("1000", "https://example.org/1000")]
    assert FORMATS["longsumm"].locate(root)["train"] == before


def test_papers_alone_are_a_test_split(tmp_path):
    shutil.copytree(SAMPLE / "longsumm/papers", tmp_path / "papers")
    (tmp_path / "papers/9.pdf").write_text("<html>")
    assert list(FORMATS["longsumm"].locate(tmp_path)) == ["test"]
    documents, dropped = make_documents("longsumm", tmp_path, tmp_path / "out")
    assert len(rows_of(documents)) == 7 and "not a PDF" in dropped[-1]["detail"]


def test_a_paper_with_only_an_abstract_is_tested_on_but_not_trained_on(root, tmp_path):
    (root / "splits.csv").write_text("id,split\n4101,train\n4102,train\n4103,test\n")
    for id in (4101, 4103):
        (root / f"papers/{id}.json").write_text(json.dumps({"abstractText": pdfs.prose(0)}))
    assert make_documents("longsumm", root, tmp_path, "train")[1][0]["reason"] == "no text"
    assert rows_of(make_documents("longsumm", root, tmp_path)[0])[0]["doubt"] == "no text"


def test_two_papers_with_one_id_are_named(root):
    (root / "papers/old").mkdir()
    shutil.copy(root / "papers/4101.json", root / "papers/old")
    with pytest.raises(GistmillError, match=r"old/4101\.json have the same id"):
        read_records("longsumm", root)


@pytest.mark.parametrize(
    "text", ["index,score,sentence\n7,12,{}\n", "7;1.5e-3;{}\n\n8;2;\n", "\ufeff7\t12\t{}\r\n9\t1"]
)
def test_an_extract_as_people_save_it(root, text):
    write_talk(root / "talksumm_papers/7.json")
    with ZipFile(root / "extractive_summaries/talksumm_summaries.zip", "w") as archive:
        archive.writestr(f"{TALK}.txt", text.format(TALK_SENTENCE))
        archive.writestr("Other.txt", b"1\t2\tCaf\xe9")
    good, bad = read_records("longsumm", root, "talksumm")
    assert (good.references[0].strip(), bad.reason) == (TALK_SENTENCE, "unreadable")


def test_every_row_of_a_list_is_a_link(root):
    (root / "blind_test").mkdir()
    (root / "blind_test/notes.md").write_text("| Rank | Team |\n|-|-|\n| 1 | Ours |\n")
    url = "https://example.org/S0(19)3.pdf"
    rows = (
        f"Paper ID | Title | Link\n:--|--|--\nP19-1 | A | [PDF]({url})\n|**2**|B||\n\n3 | is text\n"
    )
    (root / "blind_test/list.md").write_text(rows)
    assert blind.links(root) == [("P19-1", url), ("2", "")]
    (root / "extractive_summaries" / talksumm.LINKS_FILE).write_text(
        f'title,url\n"A, b","{url}"\n{url}\tA b\nNo link\n'
    )
    first, second, third = talksumm.links(root)
    assert first == second == (first.id, url) and third.url == "No link"
