# The four real data sets, with no GPU:
#
#   snakemake results/tables/all.csv --cores 8 --configfile config/cpu.yaml --config data_dir=FOLDER
#
# FOLDER holds cnndm/, newsroom/, debatepedia/ and longsumm/; docs/data.md says where to get them.

datasets:
  cnndm: &cnndm
    format: cnndm
    path: "{data_dir}/cnndm"
    download: true
    length: {sentences: 3}  # as in the published Lead-3
  cnndm_200:  # for bart, which takes seconds an article
    <<: *cnndm
    limit: {validation: 200, test: 200}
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

experiments:
  - dataset: cnndm
    systems: &extractive
      [lead, textrank, lookup, coverage-lead-fair, sorted-lead, coverage-lead, oracle]
  - dataset: cnndm_200
    systems: [lead, bart]
  - dataset: newsroom
    systems: *extractive
  - dataset: debatepedia
    systems: *extractive
  - dataset: longsumm
    systems: *extractive
