"""The large and the neural work of the other files' rules, which then only join the shards."""


rule read_records:
    input:
        inputs_of(shards.records),
    output:
        records=temp(paths.RECORDS),
    log:
        "results/logs/shards/records/{dataset}/{split}.log",
    conda:
        CPU_ENV
    resources:
        **needing(partial(needs.records_needs, shards)),
    params:
        settings=settings_of(shards.records),
        places=places,
    shell:
        RUN_STAGE


for sharded in shards.rules:

    rule:
        name:
            sharded.rule
        input:
            inputs_of(partial(shards.part, sharded.job)),
        output:
            **{name: temp(path) for name, path in sharded.outputs.items()},
        log:
            sharded.log,
        conda:
            GPU_ENV if sharded.is_neural else CPU_ENV
        threads: NEURAL_THREADS if sharded.is_neural else 1
        resources:
            **needing(partial(needs.shard_needs, shards, sharded)),
            gpu=int(sharded.is_neural),
        params:
            settings=settings_of(partial(shards.part, sharded.job)),
            places=places,
        shell:
            RUN_STAGE
