import subprocess
import sys

from pipeline.stages.jobs import REVISIONS


def test_no_stage_imports_a_heavy_library_until_it_needs_one():
    modules = [f"pipeline.stages.{stage}" for stage in ("plan", *REVISIONS)]
    modules += ["pipeline.cli", "pipeline.models.textrank", "pipeline.models.seq2seq"]
    heavy = {"torch", "transformers", "spacy", "snakemake"}
    code = f"import sys, {', '.join(modules)}; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
