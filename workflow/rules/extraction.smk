"""What the trained extractors learn from."""


rule label:
    input:
        inputs_of(plan.labels),
    output:
        labels=paths.LABELS,
    log:
        "results/logs/labels/{dataset}/{split}.log",
    params:
        settings=settings_of(plan.labels),
        files=files,
    shell:
        RUN_STAGE


rule embed:
    input:
        inputs_of(plan.models.vectors),
    output:
        vectors=paths.VECTORS,
    log:
        "results/logs/vectors/{dataset}/{weights}/{split}.log",
    threads: 16
    resources:
        gpu=1,
    params:
        settings=settings_of(plan.models.vectors),
        files=files,
    shell:
        RUN_STAGE
