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
  # The ensemble without each of its steps, and with the paper's own recall. They decode nothing.
  no-self-drop: &ensemble
    model: ensemble
    ensemble: {self_drop: false}
    picking: {repeat_discount: 0.3, length_discount: 0.1}
  no-reorder: {<<: *ensemble, ensemble: {reorder: false}}
  no-recall: {<<: *ensemble, ensemble: {recall: false}}
  papers-recall:
    model: ensemble
    ensemble: {extracted_bonus: 0}
    picking: {repeat_discount: 0, length_discount: 0}
    length: {sentences: 10000}

experiments:
  - dataset: debatepedia
    systems: [qfas, qfas-fair, fine-tuned-query, focused-tuned]
  - dataset: qmsum
    systems: [focused-tuned]
  - dataset: cnndm
    systems: [bertsum-abs-128, qfas-128, qfas-fair-128]
  - dataset: newsroom
    systems: [qfas]
  - dataset: longsumm
    systems: [textrank, bertsum-ext, sbas-extract, sbas-abstract, sbas-ensemble,
              no-self-drop, no-reorder, no-recall, papers-recall]
