"""Where each artifact goes. The patterns serve Snakemake as outputs and the plan as inputs."""

FETCHED = "results/fetched/"
LEXICON = "results/fetched/lexicon.json"
PRETRAINED = "results/fetched/models/{model}.json"
WEIGHTS = "results/fetched/weights/{weights}.json"
RECORDS = "results/shards/records/{dataset}/{split}.parquet"
DOCUMENTS = "results/documents/{dataset}/{split}.parquet"
DROPPED = "results/dropped/{dataset}/{split}.parquet"
OVERLAP = "results/overlap/{dataset}/{split}.parquet"
QUERIES = "results/queries/{dataset}/{source}/{split}.parquet"
SORTED = "results/sorted/{dataset}/{view}/{split}.parquet"
SESSIONS = "results/sessions/{dataset}/{view}/{split}.parquet"
TARGETS = "results/sessions/{dataset}/{view}/targets/{split}.parquet"
LABELS = "results/labels/{dataset}/{split}.parquet"
VECTORS = "results/vectors/{dataset}/{weights}/{split}.parquet"
MODEL = "results/models/{dataset}/{model}"
RESUME = "results/resume/{dataset}/{model}"  # not an output, which Snakemake would delete
TRAINED_HERE = "trained-here"  # in it, unless the checkpoint is another model's
FITTED = "results/fitted/{name}.safetensors"
TUNING = "results/tuning/{dataset}/{system}.parquet"
SURVIVAL = "results/survival/{dataset}/{system}/{split}.parquet"
PREDICTIONS = "results/predictions/{dataset}/{system}/{split}.parquet"
ENTAILMENT = "results/entailment/{dataset}/{system}/{split}.parquet"
SCORES = "results/scores/{dataset}/{system}/{split}.parquet"
SUBMISSION = "results/submissions/{dataset}/{system}/{split}/testing.json"
TABLE = "results/tables/all.csv"
VALIDATION_TABLE = "results/tables/validation.csv"
REPORT = "results/report.html"
LOGS = "results/logs"


def with_exports(table: str) -> dict[str, str]:
    stem = table.removesuffix("csv")
    return {"table": table, "markdown": f"{stem}md", "latex": f"{stem}tex"}
