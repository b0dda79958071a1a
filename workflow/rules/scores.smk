rule entail:
    input:
        inputs_of(plan.models.entailment),
    output:
        entailment=paths.ENTAILMENT,
    log:
        "results/logs/entailment/{dataset}/{system}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.models.entailment),
        places=places,
    shell:
        RUN_STAGE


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
        **paths.with_exports(paths.TABLE),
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
        **paths.with_exports(paths.VALIDATION_TABLE),
    log:
        "results/logs/validation_table.log",
    localrule: True
    params:
        settings=settings_of(plan.table, split="validation"),
        places=places,


rule write_report:
    input:
        inputs_of(partial(report_job, plan, wanted)),
    output:
        report=paths.REPORT,
    log:
        "results/logs/report.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(partial(report_job, plan, wanted)),
        places=places,
    shell:
        RUN_STAGE
