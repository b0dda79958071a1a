rule cut_sessions:
    input:
        inputs_of(plan.sessions),
    output:
        sessions=paths.SESSIONS,
    log:
        "results/logs/sessions/{dataset}/{view}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.sessions),
        places=places,
    shell:
        RUN_STAGE


rule assign_targets:
    input:
        inputs_of(plan.targets),
    output:
        targets=paths.TARGETS,
    log:
        "results/logs/targets/{dataset}/{view}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.targets),
        places=places,
    shell:
        RUN_STAGE
