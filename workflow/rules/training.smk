# `gpu` is only a counter: with this cap, training jobs on one machine take turns.
workflow.global_resources.setdefault("gpu", plan.config.hardware.devices)


resource_scopes:
    gpu="local",


def files_and_hardware(wildcards, input, output):
    """Like `files`, and so a change in the hardware settings reruns nothing."""
    hardware = plan.config.hardware.plain()
    return json.dumps(json.loads(files(wildcards, input, output)) | {"hardware": hardware})


rule train:
    input:
        inputs_of(plan.models.training),
    output:
        checkpoint=directory(paths.MODEL),
    log:
        "results/logs/models/{dataset}/{model}.log",
    threads: 16
    resources:
        gpu=plan.config.hardware.devices,
        mem_mb=lambda wildcards, attempt: attempt * plan.models.needs(**wildcards).mem_mb,
        runtime=lambda wildcards: plan.models.needs(**wildcards).minutes,
    params:
        settings=settings_of(plan.models.training),
        files=files_and_hardware,
    shell:
        RUN_STAGE


rule tune:
    input:
        inputs_of(plan.models.tuning),
    output:
        tuning=paths.TUNING,
    log:
        "results/logs/tuning/{dataset}/{system}.log",
    threads: 16
    resources:
        gpu=1,
        mem_mb=lambda wildcards, attempt: attempt * 4000,
        runtime=lambda wildcards, attempt: attempt * 120,
    params:
        settings=settings_of(plan.models.tuning),
        files=files,
    shell:
        RUN_STAGE


rule count_survivors:
    input:
        inputs_of(plan.models.survival),
    output:
        survival=paths.SURVIVAL,
    log:
        "results/logs/survival/{dataset}/{system}/{split}.log",
    params:
        settings=settings_of(plan.models.survival),
        files=files,
    shell:
        RUN_STAGE
