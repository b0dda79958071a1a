# The real data sets, with no GPU:
#
#   snakemake results/tables/all.csv --cores 8 --configfile config/cpu.yaml --config data_dir=FOLDER
#
# FOLDER holds cnndm/, newsroom/, debatepedia/, longsumm/ and qmsum/; docs/data.md has their sources.

datasets:
  cnndm: &cnndm
    format: cnndm
    path: "{data_dir}/cnndm"
    download: true
    length: {sentences: 3}  # as in the published Lead-3
  cnndm_55:  # the mean length of the full test set's summaries
    <<: *cnndm
    length: {sentences: null, words: 55}
  newsroom:
    format: newsroom
    path: "{data_dir}/newsroom"
    paper_filter: false
  debatepedia:
    format: debatepedia
    path: "{data_dir}/debatepedia"
    download: true
  longsumm:
    format: longsumm
    path: "{data_dir}/longsumm"
    download: true
  qmsum:
    format: qmsum
    path: "{data_dir}/qmsum"
    download: true

systems:
  long: {length: {words: 500}}  # best on validation; the protocol cuts longer references

experiments:
  - dataset: cnndm
    systems: &extractive
      [lead, textrank, lookup, coverage-lead-fair, sorted-lead, coverage-lead, oracle]
  - dataset: cnndm_55
    systems: [lead, bart, focused, focused-extract, focused-reference]
  - dataset: newsroom
    systems: *extractive
  - dataset: debatepedia
    systems: *extractive
  - dataset: longsumm
    systems: *extractive
  - {dataset: newsroom, systems: [focused, focused-reference]}
  - {dataset: debatepedia, systems: [focused]}
  - {dataset: longsumm, systems: [long]}
  - {dataset: qmsum, systems: [lead, coverage-lead-fair, focused, oracle]}
