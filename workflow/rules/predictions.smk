rule predict:
    input:
        inputs_of(plan.models.predictions),
    output:
        predictions=paths.PREDICTIONS,
    log:
        "results/logs/predictions/{dataset}/{system}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.models.predictions),
        places=places,
    shell:
        RUN_STAGE


rule submission:
    input:
        inputs_of(plan.submission),
    output:
        submission=paths.SUBMISSION,
        archive=paths.SUBMISSION.replace(".json", ".zip"),
    log:
        "results/logs/submissions/{dataset}/{system}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.submission),
        places=places,
    shell:
        RUN_STAGE
