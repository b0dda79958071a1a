def is_neural(wildcards):
    architecture = or_stop(plan.models.architecture, wildcards.system)
    return architecture.generates or architecture.trains


rule predict:
    input:
        inputs_of(plan.models.predictions),
    output:
        predictions=paths.PREDICTIONS,
    log:
        "results/logs/predictions/{dataset}/{system}/{split}.log",
    threads: lambda wildcards: 16 if is_neural(wildcards) else 1
    resources:
        gpu=lambda wildcards: int(is_neural(wildcards)),
    params:
        settings=settings_of(plan.models.predictions),
        files=files,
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
    params:
        settings=settings_of(plan.submission),
        files=files,
    shell:
        RUN_STAGE
