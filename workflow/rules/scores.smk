rule score:
    input:
        inputs_of(plan.scores),
    output:
        scores=paths.SCORES,
    log:
        "results/logs/scores/{dataset}/{system}/{split}.log",
    params:
        settings=settings_of(plan.scores),
        files=files,
    shell:
        RUN_STAGE


rule table:
    input:
        inputs_of(plan.table, split="test"),
    output:
        table=paths.TABLE,
    log:
        "results/logs/table.log",
    params:
        settings=settings_of(plan.table, split="test"),
        files=files,
    shell:
        RUN_STAGE


use rule table as validation_table with:
    input:
        inputs_of(plan.table, split="validation"),
    output:
        table=paths.VALIDATION_TABLE,
    log:
        "results/logs/validation_table.log",
    params:
        settings=settings_of(plan.table, split="validation"),
        files=files,
