rule make_queries:
    input:
        inputs_of(plan.queries),
    output:
        queries=paths.QUERIES,
    log:
        "results/logs/queries/{dataset}/{source}/{split}.log",
    params:
        settings=settings_of(plan.queries),
        files=files,
    shell:
        RUN_STAGE


rule sort:
    input:
        inputs_of(plan.sorting),
    output:
        orders=paths.SORTED,
    log:
        "results/logs/sorted/{dataset}/{view}/{split}.log",
    params:
        settings=settings_of(plan.sorting),
        files=files,
    shell:
        RUN_STAGE
