rule documents:
    input:
        inputs_of(plan.documents),
    output:
        documents=paths.DOCUMENTS,
        dropped=paths.DROPPED,
    log:
        "results/logs/documents/{dataset}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.documents),
        places=places,
    shell:
        RUN_STAGE


rule overlap:
    input:
        inputs_of(plan.overlap),
    output:
        overlap=paths.OVERLAP,
    log:
        "results/logs/overlap/{dataset}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.overlap),
        places=places,
    shell:
        RUN_STAGE
