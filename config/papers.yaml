# The papers' own experiments, for a GPU and the whole data sets:
#
#   snakemake results/tables/all.csv --cores 8 --configfile config/papers.yaml --config data_dir=FOLDER
#
# FOLDER holds cnndm/, newsroom/, debatepedia/ and longsumm/; docs/data.md says where to get them.
#
# `scale: full` is the first paper's recipe: bert-base-uncased under a six-layer decoder, 200,000
# updates, and warm-ups of 20,000 and 10,000. Its settings stand under `scales` in config.yaml, and
# any of them can be changed here. Decoding has 5 beams, trigram blocking and a tuned length penalty.
# For the second paper it is DGCNN on RoBERTa-large, and PEGASUS for 20 epochs. Unlike the defaults,
# its systems here read only 400 sentences, cut long sessions, and have no cues or discounts.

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
  longsumm:
    format: longsumm
    path: "{data_dir}/longsumm"
    download: true

models:
  dgcnn: {dgcnn: {max_sentences: 400, cues: false}}
  sbas-abstract: {pretrained: google/pegasus-arxiv, view: sessions}
  # The paper also tried these. To run one, add its system to the last experiment.
  bigbird-pegasus:
    architecture: sbas-abstract
    pretrained: google/bigbird-pegasus-large-arxiv
    view: sessions-recall
  bigbird-roberta:
    architecture: sbas-abstract
    pretrained: google/bigbird-roberta-base
    from_encoder: true
    view: sessions-recall

systems:
  textrank-900: {model: textrank, length: &900 {words: 900}}
  bertsum-ext: {length: *900}
  sbas-extract: {length: *900, picking: &by-score {repeat_discount: 0, length_discount: 0}}
  sbas-abstract:
    decoding: &sessions {beams: 8, no_repeat_ngram: 0, overflow: cut}
    picking: {readable: false}
  sbas-ensemble:
    ensemble: {self_drop: 0.8, reorder: true, recall: 0.9, extracted_bonus: 0}
    picking: *by-score
    length: {sentences: 10000}  # the paper sets no limit
  bigbird-pegasus: {model: bigbird-pegasus, decoding: *sessions}
  bigbird-roberta: {model: bigbird-roberta, decoding: *sessions}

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
  - dataset: longsumm
    systems: [textrank-900, bertsum-ext, sbas-extract, sbas-abstract, sbas-ensemble]
    scale: full
