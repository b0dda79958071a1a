rule predict:
    input:
        inputs_of(plan.predictions),
    output:
        predictions=paths.PREDICTIONS,
    log:
        "results/logs/predictions/{dataset}/{system}/{split}.log",
    threads: lambda wildcards: 16 if or_stop(plan.generates, wildcards.system) else 1
    params:
        settings=settings_of(plan.predictions),
        files=files,
    shell:
        RUN_STAGE
