rule make_queries:
    input:
        inputs_of(plan.queries),
    output:
        queries=paths.QUERIES,
    log:
        "results/logs/queries/{dataset}/{source}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.queries),
        places=places,
    shell:
        RUN_STAGE


rule sort:
    input:
        inputs_of(plan.sorting),
    output:
        orders=paths.SORTED,
    log:
        "results/logs/sorted/{dataset}/{view}/{split}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.sorting),
        places=places,
    shell:
        RUN_STAGE
