rule train:
    input:
        inputs_of(plan.models.training),
    output:
        checkpoint=directory(paths.MODEL),
    log:
        "results/logs/models/{dataset}/{model}.log",
    conda:
        GPU_ENV
    threads: NEURAL_THREADS
    resources:
        gpu=plan.config.hardware.devices,
        **needing(partial(needs.training_needs, plan.config)),
    params:
        settings=settings_of(plan.models.training),
        places=places,
    shell:
        RUN_STAGE


# A rule with no wildcards wins over `train`.
for number, twin in enumerate(or_stop(lambda: wanted.twins), 1):

    rule:
        name:
            f"share_checkpoint_{number}"
        input:
            inputs_of(wanted.sharing, twin=twin),
        output:
            checkpoint=directory(twin.folder),
        log:
            f"results/logs/models/{twin.dataset}/{twin.model}.log",
        localrule: True
        conda:
            CPU_ENV
        params:
            settings=settings_of(wanted.sharing, twin=twin),
            places=places,
        shell:
            RUN_STAGE


rule tune:
    input:
        inputs_of(plan.models.tuning),
    output:
        tuning=paths.TUNING,
    log:
        "results/logs/tuning/{dataset}/{system}.log",
    conda:
        GPU_ENV
    threads: NEURAL_THREADS
    resources:
        gpu=1,
        **needing(lambda **_: needs.TUNING),
    params:
        settings=settings_of(plan.models.tuning),
        places=places,
    shell:
        RUN_STAGE


rule count_survivors:
    input:
        inputs_of(plan.models.survival),
    output:
        survival=paths.SURVIVAL,
    log:
        "results/logs/survival/{dataset}/{system}/{split}.log",
    conda:
        CPU_ENV
    resources:
        **needing(lambda **_: needs.SURVIVAL),
    params:
        settings=settings_of(plan.models.survival),
        places=places,
    shell:
        RUN_STAGE


rule fit_coverage:
    input:
        inputs_of(plan.fitting),
    output:
        fitted=paths.FITTED,
    log:
        "results/logs/fitted/{name}.log",
    conda:
        CPU_ENV
    resources:
        **needing(lambda **_: needs.FITTING),
    params:
        settings=settings_of(plan.fitting),
        places=places,
    shell:
        RUN_STAGE
