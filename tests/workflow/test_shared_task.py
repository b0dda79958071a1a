"""From the organisers' files to a submission, with the papers on a server on loopback."""

import json
from zipfile import ZipFile

import yaml

from pipeline import tables
from tests import pdfs
from tests.helpers import command
from tests.remote import TALK_SENTENCE, longsumm_published

SUBMISSION = "results/submissions/task/sbas-extract/blind/testing.json"


def test_papers_are_fetched_learnt_from_and_submitted(tmp_path, server, tiny_bert):
    def paper(seed):
        sections = [("1 Introduction", pdfs.prose(seed, 8)), ("2 Method", TALK_SENTENCE)]
        if seed > 1:  # unlike the TalkSumm paper, which would otherwise count as held out
            sections[1] = (
                "2 Method",
                " ".join(f"Here is item w{seed}x{n} of ours." for n in range(60)),
            )
        return pdfs.write(tmp_path / "paper.pdf", pdfs.flow(sections)).read_bytes()

    data = longsumm_published(tmp_path / "data", server.url)
    (data / "blind_test").mkdir()
    (data / "README.md").rename(data / "blind_test/README.md")
    # Only two papers, since a host is given a pause after each.
    for blog in data.rglob("*.json"):
        if (content := json.loads(blog.read_text()))["id"] in (4101, 4102):
            blog.write_text(json.dumps(content | {"summary": pdfs.prose(content["id"], 3)}))
        else:
            blog.unlink()
    (data / "splits.csv").write_text("id,split\n4101,train\n4102,test\n")
    server.files.update({f"/{id}": paper(id) for id in (4101, 4102, 1000)} | {"/talk": paper(1)})
    config = {
        "datasets": {"task": {"format": "longsumm", "path": "data", "download": True}},
        "models": {"dgcnn": {"pretrained": str(tiny_bert)}},
        "experiments": [{"dataset": "task", "systems": ["sbas-extract"], "scale": "demo"}],
    }
    (tmp_path / "my.yaml").write_text(yaml.safe_dump(config))

    def run():
        return command("gistmill", "run", SUBMISSION, "--configfile", "my.yaml", cwd=tmp_path)

    result = run()
    assert result.returncode and "1001: dead" in result.stderr
    assert "lacks a summary. 1001: no file for it in blind_test/" in result.stderr
    history = tmp_path / "results/models/task/dgcnn/training.parquet"
    assert tables.counts(history)["examples"] == 2

    trained = history.stat().st_mtime_ns
    (data / "blind_test/1001.pdf").write_bytes(paper(1001))
    result = run()
    assert result.returncode == 0, result.stderr
    assert history.stat().st_mtime_ns == trained and "rule train" not in result.stderr
    submitted = json.loads(
        ZipFile(tmp_path / SUBMISSION.replace("json", "zip")).read("testing.json")
    )
    assert list(submitted) == ["1000", "1001"]
    assert all(text.split(". ")[0] in pdfs.prose(int(id), 8) for id, text in submitted.items())
    assert submitted == json.loads((tmp_path / SUBMISSION).read_text())
    assert "Nothing to be done" in run().stderr
