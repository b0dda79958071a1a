from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import tables
from pipeline.errors import GistmillError
from pipeline.models.pools import block_starts, blocks
from pipeline.models.task import Example
from pipeline.stages import needs
from pipeline.stages.running import run_stage
from pipeline.stages.shard_plan import ShardPlan
from pipeline.stages.shards import Shard
from tests.helpers import plan_with, write_jsonl


@given(st.integers(0, 2000), st.integers(1, 40))
def test_shards_cover_each_row_once_and_evenly(total, count):
    spans = [Shard(number, count).span(total) for number in range(1, count + 1)]
    assert list(chain(*spans)) == list(range(total))
    assert max(map(len, spans)) - min(map(len, spans)) <= 1


@given(st.lists(st.integers(1, 60), max_size=40), st.integers(1, 6))
def test_a_model_reads_the_same_blocks_in_any_number_of_shards(passages, count):
    examples = [Example(str(at), ["A."], [[0]] * n) for at, n in enumerate(passages)]
    starts = block_starts(passages)
    spans = [Shard(number, count).span(len(examples), starts) for number in range(1, count + 1)]
    in_shards = [block for span in spans for block in blocks(examples[span.start : span.stop])]
    assert in_shards == list(blocks(examples))


def test_an_id_repeated_in_another_shard_is_found(tmp_path):
    rows = [{"id": id, "text": "Some text."} for id in ("test-4", "b", "c", None)]
    write_jsonl(tmp_path / "data/test.jsonl", rows)
    source = {"source": {"format": "table", "path": str(tmp_path / "data")}, "split": "test"}
    records, kinds = tmp_path / "records", ("documents", "dropped")
    run_stage("records", {"records": records}, **source)
    for number in (1, 2):
        outputs = {kind: tmp_path / f"{kind}{number}" for kind in kinds}
        run_stage("documents", outputs, records=records, shard=(number, 2), limit=None, **source)
    parts = {kind: sorted(tmp_path.glob(f"{kind}?")) for kind in kinds}
    with pytest.raises(GistmillError, match="line 4: an earlier record has the id 'test-4'"):
        run_stage("documents", {kind: tmp_path / kind for kind in kinds}, parts, **source)
    assert not (tmp_path / "documents").exists()


@pytest.mark.parametrize(("megabytes", "count"), [(1, 0), (65, 2), (640, 10), (5000, 16)])
def test_the_number_of_shards_follows_the_size_of_the_source(tmp_path, megabytes, count):
    with (tmp_path / "test.jsonl").open("wb") as sparse:
        sparse.truncate(megabytes * 10**6)
    plan = plan_with(f"datasets: {{big: {{format: table, path: {tmp_path}}}}}")
    job = ShardPlan(plan).whole(plan.documents, dataset="big", split="test")
    assert len(job.inputs.get("parts__documents", [])) == count


def test_needs_grow_with_each_attempt():
    first, second = (needs.TUNING.on(attempt) for attempt in (1, 2))
    assert second.mem_mb > first.mem_mb and second.runtime > first.runtime


def test_identical_outputs_are_counted_across_shards(tmp_path, caplog):
    parts = [tmp_path / name for name in "ab"]
    for part in parts:
        with tables.write(part, "predictions", {}) as out:
            for text in ("The same.", "The same.", "Another."):
                out.add(id="x", summary=text)
    whole, view = {"predictions": tmp_path / "whole"}, {"documents": tmp_path / "unread"}
    model = {"architecture": "bertsum-abs"}
    run_stage("predictions", whole, {"predictions": parts}, model=model, view=view)
    assert "6 documents got only 2 distinct summaries" in caplog.text
