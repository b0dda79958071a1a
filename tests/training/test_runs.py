import json
import shutil
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pandas as pd
import pytest
import torch
from filelock import FileLock
from safetensors.torch import load_file

from pipeline.config import Decoding, Hardware, Model
from pipeline.errors import GistmillError
from pipeline.files import BUNDLE
from pipeline.models import ARCHITECTURES, bertsum_abs, hardware
from pipeline.models.checkpoints import read_checkpoint
from pipeline.models.task import Pair, Source, Task
from pipeline.training.examples import encode
from pipeline.training.optimizers import Optimizers
from pipeline.training.runs import Job, train
from tests import tiny
from tests.helpers import STORED

PAIRS, HELD_OUT = tiny.copying_pairs(600, seed=0), tiny.copying_pairs(20, seed=1)


def run(folder, model, pairs=PAIRS, held_out=HELD_OUT, seed=0, **hardware):
    job = Job(model, seed, folder / "work", hardware=Hardware(**hardware))
    train(job, pairs, held_out, folder / "model")
    return folder / "model"


def history(checkpoint):
    return pd.read_parquet(checkpoint / "training.parquet").drop(columns="seconds")


def weights(checkpoint):
    files = sorted(checkpoint.rglob("*.safetensors"))
    return {name: value for file in files for name, value in load_file(file).items()}


def summaries(checkpoint, pairs, **decoding):
    model = read_checkpoint(checkpoint).model
    task = Task(model, checkpoint=checkpoint, decoding=Decoding(**decoding))
    made = ARCHITECTURES[model.architecture].summarize(tiny.examples_of(pairs), task)
    return [summary.sentences for summary in made]


def fail_at(monkeypatch, failing):
    """Make a run die within an update, and return the updates that it takes."""
    step, taken = Optimizers.step, []

    def stepping(self, update):
        if update == failing and failing not in taken:
            taken.append(update)
            raise KeyError
        taken.append(update)
        return step(self, update)

    monkeypatch.setattr(Optimizers, "step", stepping)
    return taken


def test_a_tiny_model_learns_to_copy_and_loads_from_any_folder(tmp_path, tiny_bert):
    encoder = shutil.copytree(tiny_bert, tmp_path / "encoder")
    model = tiny.bertsum_model(encoder, updates=600, warmup=30, batch={"examples": 24})
    moved = run(tmp_path, model).rename(tmp_path / "some other place")
    shutil.rmtree(encoder)
    new = [pair for pair in tiny.copying_pairs(100, seed=2) if pair not in PAIRS]
    right = [made == pair.target for made, pair in zip(summaries(moved, new), new, strict=True)]
    assert len(new) > 40 and sum(right) > 0.9 * len(new)
    assert {path.suffix for path in moved.rglob("*.*")} == {".json", ".safetensors", ".parquet"}
    assert len({path.stat().st_mode for path in moved.rglob("*.*")}) == 1
    assert not any(tmp_path.rglob("optimizer*")) and not any(tmp_path.rglob("*.pieces"))


@pytest.mark.parametrize("split", [{"pass_pieces": 1}, {"devices": 2, "pass_pieces": 20}])
def test_accumulated_and_distributed_equal_unsplit(tmp_path, tiny_bert, split):
    # 19 examples in sixes leave one batch with a single example, and so one process with none.
    settings = {"batch": {"examples": 6}, "updates": 8, "validate_every": 4, "adam_epsilon": 1e-4}
    model = tiny.bertsum_model(tiny_bert, **settings)
    whole = run(tmp_path / "a", model, PAIRS[:19])
    parts = run(tmp_path / "b", model, PAIRS[:19], **split)
    assert set(history(whole).examples) == {1, 6}
    pd.testing.assert_frame_equal(history(parts), history(whole), rtol=1e-4)
    torch.testing.assert_close(weights(parts), weights(whole), atol=1e-4, rtol=0)


def test_each_optimiser_has_its_own_rate_and_warm_up(tmp_path, tiny_bert):
    rates = {"rate": 0.1, "warmup": 3, "encoder_rate": 0.002, "encoder_warmup": 5}
    model = tiny.bertsum_model(tiny_bert, schedule="noam", updates=8, **rates)
    used = history(run(tmp_path / "a", model))
    for column, base, warmup in (("rate", 0.1, 3), ("encoder_rate", 0.002, 5)):
        formula = [base * min(t**-0.5, t * warmup**-1.5) for t in range(1, 9)]
        assert used[column].tolist() == pytest.approx(formula)

    # Adam's first step moves a weight by its rate.
    model = tiny.bertsum_model(tiny_bert, schedule="noam", updates=1, **rates)
    after = weights(run(tmp_path / "b", model))
    assert after["decoder.output_bias"].abs().max() == pytest.approx(used.rate[0], rel=1e-3)
    moved = after["embeddings.LayerNorm.bias"].abs().max()
    assert moved == pytest.approx(used.encoder_rate[0], rel=1e-3)


def test_rates_meant_for_another_width_are_scaled(tmp_path, tiny_bert):
    used = history(run(tmp_path, tiny.bertsum_model(tiny_bert, updates=1, rate_width=16)))
    assert (used.rate[0], used.encoder_rate[0]) == (0.005 / 2, 0.001)


def test_little_data_is_validated_each_epoch(tmp_path, tiny_bert):
    model = tiny.bertsum_model(tiny_bert, updates=7, validate_each_epoch=True)
    updates = history(run(tmp_path, model, PAIRS[:20]))
    assert updates.dropna(subset="validation_loss")["update"].tolist() == [3, 6, 7]


def test_the_best_checkpoint_is_kept_and_patience_ends_the_run(tmp_path, tiny_bert):
    unlike = [Pair(pair.source, ["1 2 3 4"]) for pair in HELD_OUT]
    settings = {"schedule": "constant", "validate_every": 2, "patience": 3}
    kept = run(tmp_path / "a", tiny.bertsum_model(tiny_bert, updates=99, **settings), PAIRS, unlike)
    losses = history(kept).set_index("update").validation_loss
    best = int(losses.idxmin())
    assert (read_checkpoint(kept).update, len(losses)) == (best, best + 6)
    shorter = run(
        tmp_path / "b", tiny.bertsum_model(tiny_bert, updates=best, **settings), PAIRS, []
    )
    torch.testing.assert_close(weights(kept), weights(shorter), atol=0, rtol=0)


@pytest.mark.parametrize(
    ("stop", "devices"), [(signal.SIGKILL, 1), (signal.SIGTERM, 1), (signal.SIGTERM, 2)]
)
def test_killed_and_resumed_equals_uninterrupted(tmp_path, tiny_bert, stop, devices, caplog):
    model = tiny.bertsum_model(tiny_bert, dropout=0.3, updates=120, validate_every=7)
    code = (
        "import sys, pathlib; from tests.training.test_runs import Model, run; "
        f"run(pathlib.Path(sys.argv[1]), Model(**{model.plain()}), devices={devices})"
    )
    job = subprocess.Popen(
        [sys.executable, "-c", code, tmp_path / "a"], cwd=BUNDLE, stderr=subprocess.PIPE, text=True
    )
    while job.poll() is None and not any(tmp_path.glob("a/work/*/update-*[1-9]?")):
        time.sleep(0.005)
    job.send_signal(stop)
    errors = job.communicate()[1]
    assert job.returncode and not (tmp_path / "a/model").exists()
    assert ("training was stopped after update" in errors) == (stop == signal.SIGTERM)

    with caplog.at_level("INFO", "gistmill"):
        resumed = run(tmp_path / "a", model, devices=devices)
    assert "resuming after update" in caplog.text
    whole = run(tmp_path / "b", model, devices=devices)
    pd.testing.assert_frame_equal(history(resumed), history(whole), check_exact=True)
    torch.testing.assert_close(weights(resumed), weights(whole), atol=0, rtol=0)


def test_a_kill_while_an_old_save_is_removed_does_no_harm(tmp_path, tiny_bert, monkeypatch):
    def killed_half_way(folder, **_):
        next(folder.glob("*.json")).unlink()
        raise KeyError

    model = tiny.bertsum_model(tiny_bert, updates=6, validate_every=2)
    with monkeypatch.context() as patch, pytest.raises(KeyError):
        patch.setattr("shutil.rmtree", killed_half_way)
        run(tmp_path / "a", model)
    resumed, whole = run(tmp_path / "a", model), run(tmp_path / "b", model)
    torch.testing.assert_close(weights(resumed), weights(whole), atol=0, rtol=0)
    assert [path.name for path in tmp_path.glob("a/work/*/*")] == ["finished"]


def test_fine_tuning_resumes_exactly_too(tmp_path, tiny_bart, monkeypatch):
    training = {"updates": 6, "rate": 0.01, "precision": "float32"}
    model = Model(architecture="fine-tuned", pretrained=str(tiny_bart), training=training)
    whole = run(tmp_path / "a", model)
    taken = fail_at(monkeypatch, 4)
    with pytest.raises(KeyError):
        run(tmp_path / "b", model, save_minutes=0)
    torch.testing.assert_close(weights(run(tmp_path / "b", model)), weights(whole), atol=0, rtol=0)
    assert taken == [1, 2, 3, 4, 4, 5, 6]


@pytest.mark.parametrize(
    ("change", "first"),
    [
        ({"pass_pieces": 30}, 5),
        ({"seed": 1}, 1),
        ({"rate": 0.001}, 1),
        ({"pairs": [*PAIRS[:-1], Pair(PAIRS[-1].source, ["x" + PAIRS[-1].target[0]])]}, 1),
        ({"held_out": HELD_OUT[1:]}, 1),
    ],
)
def test_only_the_same_data_and_settings_resume(tmp_path, tiny_bert, monkeypatch, change, first):
    taken = fail_at(monkeypatch, 5)
    with pytest.raises(KeyError):
        run(tmp_path, tiny.bertsum_model(tiny_bert, validate_every=2))
    change = dict(change)
    model = tiny.bertsum_model(tiny_bert, validate_every=2, rate=change.pop("rate", 0.005))
    run(tmp_path, model, **change)
    assert taken[5:] == list(range(first, 7))


def test_a_deleted_output_costs_no_training(tmp_path, tiny_bert, monkeypatch):
    taken = fail_at(monkeypatch, None)
    for seed in (0, 0, 1):
        shutil.rmtree(run(tmp_path, tiny.bertsum_model(tiny_bert, updates=2), seed=seed))
    assert taken == [1, 2, 1, 2] and len(list(tmp_path.glob("work/*/"))) == 1


def test_a_nan_stops_the_run_and_keeps_the_last_good_checkpoint(tmp_path, tiny_bert, monkeypatch):
    step = Optimizers.step

    def poisoned(self, update):
        if update == 5:
            self._parameters["decoder.output_bias"].grad[9] = torch.nan
        return step(self, update)

    monkeypatch.setattr(Optimizers, "step", poisoned)
    with pytest.raises(GistmillError, match="loss is nan at update 6") as error:
        run(tmp_path, tiny.bertsum_model(tiny_bert, validate_every=2))
    kept = Path(str(error.value).split("checkpoint is ")[1])
    assert read_checkpoint(kept).update == 4 and not (tmp_path / "model").exists()
    assert all(value.isfinite().all() for value in weights(kept).values())
    assert len(summaries(kept, HELD_OUT)) == len(HELD_OUT)


@pytest.mark.parametrize(("rate", "warns"), [(0.005, False), (30, True)])
def test_a_run_that_diverges_says_so(tmp_path, tiny_bert, caplog, rate, warns):
    run(tmp_path, tiny.bertsum_model(tiny_bert, rate=rate, updates=20))
    assert ("worse than guessing" in caplog.text) is warns


def test_a_second_job_does_not_join_in(tmp_path, tiny_bert):
    with FileLock(tmp_path / "work/lock"), pytest.raises(GistmillError, match="another job"):
        run(tmp_path, tiny.bertsum_model(tiny_bert))


def test_cuts_are_counted_and_limits_come_from_the_summaries(tmp_path, tiny_bert, caplog):
    pairs = [Pair(Source(["the " * n]), ["and " * n]) for n in range(101)]
    free = read_checkpoint(
        run(tmp_path / "a", tiny.bertsum_model(tiny_bert), pairs[1:] + pairs[-1:])
    )
    assert (free.decoding.min_pieces, free.decoding.max_pieces) == (11, 100)

    model = tiny.bertsum_model(tiny_bert, target_pieces=42, min_target_pieces=5)
    cut = run(tmp_path / "b", model, pairs, [])
    assert read_checkpoint(cut).counts == {
        "examples": 96,
        "skipped: short target": 5,
        "sources cut": 70,
        "source pieces cut": sum(range(71)),
        "targets cut": 60,
        "longest target": 40,
        "validation examples": 0,
    }
    (made,) = summaries(cut, pairs[-1:], min_pieces=45)
    assert made and "no summary longer than 40 pieces" in caplog.text


def test_no_usable_example_is_an_error_with_its_reasons(tmp_path, tiny_bert):
    job = Job(tiny.bertsum_model(tiny_bert), 0, tmp_path, min_sentences=3)
    with pytest.raises(GistmillError, match="few sentences: 600, skipped: no target: 1"):
        train(job, [*PAIRS, Pair(Source(["the"] * 3), [])], [], tmp_path / "out")


def test_examples_stay_on_disk_and_a_cut_target_keeps_its_end(tmp_path, tiny_bert):
    learner = bertsum_abs.create(tiny.bertsum_model(tiny_bert, source_pieces=512))
    pairs = (Pair(Source(["the " * 190]), ["and " * 190]) for _ in range(1000))
    tracemalloc.start()
    examples = encode(pairs, learner, 1, tmp_path / "pieces")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < examples.path.stat().st_size / 5
    examples.target_limit = 8
    assert examples.read([999])[0].target == learner.pieces.target(["and " * 6])


def test_bfloat16_trains_nearly_as_float32_does(tmp_path, tiny_bert):
    full, half = (
        history(run(tmp_path / name, tiny.bertsum_model(tiny_bert, precision=name))).loss.tolist()
        for name in ("float32", "bfloat16")
    )
    assert half != full and half == pytest.approx(full, rel=0.03)


@pytest.mark.parametrize("native", [True, False])
def test_bfloat16_is_chosen_where_the_processor_has_it(monkeypatch, native):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert hardware.uses_bfloat16(torch.device("cpu")) is native


@pytest.mark.parametrize("architecture", ["bertsum-abs", "fine-tuned"])
@pytest.mark.parametrize("bfloat16", [False, True])
def test_checkpoints_of_version_1_write_what_they_learnt(architecture, bfloat16, monkeypatch):
    monkeypatch.setattr(hardware, "uses_bfloat16", lambda *_: bfloat16)
    pairs = [Pair(Source([word]), [f"{word} was with"]) for word in ("said", "for", "that")]
    assert summaries(STORED / architecture, pairs, min_pieces=0) == [p.target for p in pairs]


@pytest.mark.parametrize("architecture", ["bertsum-abs", "fine-tuned"])
def test_a_damaged_or_newer_checkpoint_is_refused_by_name(tmp_path, architecture):
    copy = shutil.copytree(STORED / architecture, tmp_path / "mine")
    file = next(copy.glob("*.safetensors"))
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(GistmillError, match=r"mine cannot be loaded: .* made with .* torch 2"):
        summaries(copy, HELD_OUT)
    settings = json.loads((copy / "checkpoint.json").read_text())
    (copy / "checkpoint.json").write_text(json.dumps(settings | {"format_version": 99}))
    with pytest.raises(GistmillError, match="mine has checkpoint format 99"):
        summaries(copy, HELD_OUT)
