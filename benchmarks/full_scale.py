"""The rates of papers.yaml's models: python -m benchmarks.full_scale DATA_FOLDER WORK_FOLDER

Each has the real shape and random weights, trains for a few updates, and reads the test split.
A random model seldom ends a summary, so its decoding is the slowest case.
"""

import argparse
import re
from pathlib import Path

import pandas as pd
import transformers

from benchmarks.jobs import run_workflow, used_by_jobs
from pipeline import tables
from pipeline.files import BUNDLE

_LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16}
_PEGASUS = {"vocab_size": 96103, "encoder_layers": 16, "decoder_layers": 16}
# The name that papers.yaml uses, its shape, and a tokenizer that gives about as many pieces.
SHAPES = {
    "bert-base": (transformers.BertConfig(), "google-bert/bert-base-uncased"),
    "roberta-large": (
        transformers.RobertaConfig(intermediate_size=4096, max_position_embeddings=514, **_LARGE),
        "facebook/bart-base",
    ),
    "pegasus": (transformers.PegasusConfig(**_PEGASUS), "google-t5/t5-small"),
}
SYSTEMS = {"cnndm": ["bertsum-abs"], "longsumm": ["bertsum-ext", "sbas-extract", "sbas-abstract"]}


def random_model(name: str, work: Path) -> str:
    config, tokenizer_name = SHAPES[name]
    if not (folder := work / name).exists():
        tokenizer = transformers.AutoTokenizer.from_pretrained(tokenizer_name)
        tokenizer.add_tokens([f"<{n}>" for n in range(config.vocab_size - len(tokenizer))])
        tokenizer.model_max_length = 1024
        generates = config.is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if generates else transformers.AutoModel
        kind.from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
    return str(folder.resolve())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds cnndm/ and longsumm/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--updates", type=int, default=100)
    parser.add_argument("--few", action="store_true", help="a few examples, for a processor")
    arguments = parser.parse_args()
    work = arguments.work
    work.mkdir(parents=True, exist_ok=True)

    starts_from = {
        "bertsum-abs": "bert-base",
        "bertsum-ext": "bert-base",
        "dgcnn": "roberta-large",
        "sbas-abstract": "pegasus",
    }
    training = {"updates": arguments.updates, "validation_documents": 8}
    limits = {"longsumm": {"test": 16}}
    if arguments.few:
        training |= {"batch": {"examples": 1}, "accumulate": 1}
        limits = {
            "cnndm": {"train": 20, "validation": 2, "test": 8},
            "longsumm": {"train": 1, "validation": 1, "test": 1},
        }
    config = {
        "data_dir": str(arguments.data.resolve()),
        "datasets": {name: {"limit": limit} for name, limit in limits.items()},
        "models": {
            model: {"pretrained": random_model(shape, work), "training": dict(training)}
            for model, shape in starts_from.items()
        },
        "experiments": [
            {"dataset": dataset, "systems": systems, "scale": "full"}
            for dataset, systems in SYSTEMS.items()
        ],
    }
    run_workflow(work, config, "--keep-going", below=BUNDLE / "config/papers.yaml")

    print("| Job | Work | Seconds | Memory, MB | GPU, MB |\n|---|---|--:|--:|--:|")
    for job, used in used_by_jobs(work).items():
        result = work / "results" / re.sub(r"shards/neural/(.*)/1-of-1", r"\1", job)
        if job.startswith("models/"):
            timed = pd.read_parquet(result / "training.parquet")[arguments.updates // 4 :]
            done = (
                f"{timed.seconds.mean():.3f} s an update of {timed.examples.mean():.0f} examples, "
                f"{timed.pieces.sum() / timed.seconds.sum():,.0f} pieces a second"
            )
        elif job.startswith("shards/neural/"):
            done = f"{tables.row_count(result.with_name(f'{result.name}.parquet')):,} rows"
        else:
            continue
        print(f"| {job} | {done} | {used.seconds} | {used.megabytes} | {used.gpu_megabytes} |")


if __name__ == "__main__":
    main()
