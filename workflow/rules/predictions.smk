def generates(wildcards):
    return or_stop(plan.models.architecture, wildcards.system).generates


rule predict:
    input:
        inputs_of(plan.models.predictions),
    output:
        predictions=paths.PREDICTIONS,
    log:
        "results/logs/predictions/{dataset}/{system}/{split}.log",
    threads: lambda wildcards: 16 if generates(wildcards) else 1
    resources:
        gpu=lambda wildcards: int(generates(wildcards)),
    params:
        settings=settings_of(plan.models.predictions),
        files=files,
    shell:
        RUN_STAGE
