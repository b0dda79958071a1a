rule score:
    input:
        inputs_of(plan.scores),
    output:
        scores=paths.SCORES,
    log:
        "results/logs/scores/{dataset}/{system}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.scores),
        places=places,
    shell:
        RUN_STAGE


rule table:
    input:
        inputs_of(plan.table, split="test"),
    output:
        table=paths.TABLE,
    log:
        "results/logs/table.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.table, split="test"),
        places=places,
    shell:
        RUN_STAGE


use rule table as validation_table with:
    input:
        inputs_of(plan.table, split="validation"),
    output:
        table=paths.VALIDATION_TABLE,
    log:
        "results/logs/validation_table.log",
    localrule: True
    params:
        settings=settings_of(plan.table, split="validation"),
        places=places,
