# The trained systems on the real data, with no GPU. The data sets are those of cpu.yaml:
#
#   snakemake all survival --cores 2 \
#       --configfile config/cpu.yaml config/trained.yaml --config data_dir=FOLDER

models:  # a source limit so short that the order of sentences matters
  bertsum-abs-128: {architecture: bertsum-abs, training: &short {source_pieces: 128}}
  qfas-128: {architecture: bertsum-abs, view: reference-cosine, training: *short}

systems:
  bertsum-abs-128: {model: bertsum-abs-128}
  qfas-128: {model: qfas-128}
  qfas-fair-128: {model: qfas-128, view: given-cosine}

experiments:
  - dataset: debatepedia
    systems: [qfas, qfas-fair, fine-tuned-query]
  - dataset: cnndm
    systems: [bertsum-abs-128, qfas-128, qfas-fair-128]
  - dataset: newsroom
    systems: [qfas]
