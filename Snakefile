from snakemake.utils import min_version

from pipeline.config_reading import DEFAULT_CONFIG

min_version("9.27")


configfile: DEFAULT_CONFIG


include: "workflow/rules/common.smk"
include: "workflow/rules/targets.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/documents.smk"
include: "workflow/rules/queries.smk"
include: "workflow/rules/sessions.smk"
include: "workflow/rules/extraction.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/predictions.smk"
include: "workflow/rules/scores.smk"
include: "workflow/rules/shards.smk"


rule all:
    default_target: True
    input:
        paths.TABLE,
        paths.REPORT,
