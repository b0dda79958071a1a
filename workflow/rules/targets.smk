"""Each stage of all experiments, by name."""


rule queries:
    input:
        lambda _: or_stop(wanted.under, "queries"),


rule sorted:
    input:
        lambda _: or_stop(wanted.under, "sorted"),


rule sessions:
    input:
        lambda _: or_stop(wanted.under, "sessions"),


rule models:
    input:
        wanted.models(),


rule predictions:
    input:
        wanted.predictions(),


rule survival:
    input:
        wanted.survival(),
