# The papers' own experiments, for a GPU and the whole data sets:
#
#   snakemake results/tables/all.csv --cores 8 --configfile config/papers.yaml --config data_dir=FOLDER
#
# FOLDER holds cnndm/, newsroom/ and debatepedia/; docs/data.md says where to get them.
#
# `scale: full` is the first paper's recipe: bert-base-uncased under a six-layer decoder, 200,000
# updates, and warm-ups of 20,000 and 10,000. Its settings stand under `scales` in config.yaml, and
# any of them can be changed here. Decoding has 5 beams, trigram blocking and a tuned length penalty.

query_words: 5

datasets:
  cnndm:
    format: cnndm
    path: "{data_dir}/cnndm"
    download: true
    length: {sentences: 3}
    min_training_sentences: 3
    decoding: &news {min_pieces: 50, max_pieces: 200}
  newsroom_abstractive: &newsroom
    format: newsroom
    path: "{data_dir}/newsroom"
    paper_filter: true
    density_bins: [abstractive]
    min_training_sentences: 3
    decoding: *news
  newsroom_mixed:
    <<: *newsroom
    density_bins: [mixed]
  # The authors' code treats it as news too, which skips many of its short documents and makes
  # nine-word summaries run to 50 pieces. Here the lengths come from the training summaries.
  debatepedia:
    format: debatepedia
    path: "{data_dir}/debatepedia"
    download: true

experiments:
  - dataset: cnndm
    systems: &first-paper [lead, sorted-lead, bertsum-abs, qfas, qfas-fair]
    scale: full
  - dataset: newsroom_abstractive
    systems: *first-paper
    scale: full
  - dataset: newsroom_mixed
    systems: *first-paper
    scale: full
  - dataset: debatepedia
    systems: [lead, lookup, sorted-lead, bertsum-abs, qfas, qfas-fair]
    scale: full
