"""Everything that needs the network."""


rule lexicon:
    output:
        receipt=paths.LEXICON,
    log:
        "results/logs/lexicon.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.lexicon),
        places=places,
    shell:
        RUN_STAGE


rule pretrained:
    output:
        receipt=paths.PRETRAINED,
    log:
        "results/logs/pretrained/{model}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.models.pretrained),
        places=places,
    shell:
        RUN_STAGE


rule weights:
    output:
        receipt=paths.WEIGHTS,
    log:
        "results/logs/weights/{weights}.log",
    localrule: True
    conda:
        CPU_ENV
    params:
        settings=settings_of(plan.models.weights),
        places=places,
    shell:
        RUN_STAGE


# The output is a receipt and not the data, which Snakemake would delete before every rerun.
for data in plan.downloads():

    rule:
        name:
            f"download_{data.name}"
        output:
            receipt=str(data.receipt),
        log:
            f"results/logs/download/{data.name}.log",
        localrule: True
        conda:
            CPU_ENV
        params:
            settings=settings_of(plan.download, dataset=data.name),
            places=places,
        shell:
            RUN_STAGE

    for part, links in data.paper_links().items():

        rule:
            name:
                f"fetch_{part}_{data.name}"
            input:
                inputs_of(plan.papers, dataset=data.name, part=part),
            output:
                links=str(links),
            log:
                f"results/logs/download/{data.name}/{part}.log",
            localrule: True
            conda:
                CPU_ENV
            params:
                settings=settings_of(plan.papers, dataset=data.name, part=part),
                places=places,
            shell:
                RUN_STAGE
