from snakemake.utils import min_version

from pipeline.files import BUNDLE

min_version("9.27")


configfile: BUNDLE / "config" / "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/documents.smk"
include: "workflow/rules/queries.smk"
include: "workflow/rules/sessions.smk"
include: "workflow/rules/predictions.smk"
include: "workflow/rules/scores.smk"


rule all:
    default_target: True
    input:
        paths.TABLE,
