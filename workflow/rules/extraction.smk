"""What the trained extractors learn from."""


rule label:
    input:
        inputs_of(plan.labels),
    output:
        labels=paths.LABELS,
    log:
        "results/logs/labels/{dataset}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.labels),
        places=places,
    shell:
        RUN_STAGE


rule embed:
    input:
        inputs_of(plan.models.vectors),
    output:
        vectors=paths.VECTORS,
    log:
        "results/logs/vectors/{dataset}/{weights}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.models.vectors),
        places=places,
    shell:
        RUN_STAGE
