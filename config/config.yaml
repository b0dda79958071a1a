# The catalogues, and the experiments on the embedded sample. docs/configuration.md has every key.
# A file given with --configfile adds to the catalogues and replaces the experiments.

datasets:
  sample_cnndm:
    format: cnndm
    path: "{sample}/cnndm"
    length: {sentences: 3}
    demonstration: true
  sample_newsroom:
    format: newsroom
    path: "{sample}/newsroom"
    demonstration: true
  sample_debatepedia:
    format: debatepedia
    path: "{sample}/debatepedia"
    demonstration: true
  sample_longsumm:
    format: longsumm
    path: "{sample}/longsumm"
    demonstration: true

views:
  whole: {}
  reference-cosine: {sorted: {query: reference, ranker: cosine}}  # the first paper's
  reference-coverage: {sorted: {query: reference, ranker: coverage}}
  given-cosine: {sorted: {query: given, ranker: cosine}}
  given-coverage: {sorted: {query: given, ranker: coverage}}
  sessions: {sessions: {size: 1024, buffer: 128, targets: nearest}}  # the second paper's section 4
  sessions-recall: {sessions: {size: 2048, buffer: 128, targets: recall}}  # its section 3.1

models:
  lead: {architecture: lead}
  textrank: {architecture: textrank}
  oracle: {architecture: oracle}
  lookup: {architecture: lookup}
  bart-large-cnn:
    architecture: seq2seq
    pretrained: facebook/bart-large-cnn

systems:
  lead: {model: lead}
  textrank: {model: textrank}
  oracle: {model: oracle}
  lookup: {model: lookup}
  sorted-lead: {model: lead, view: reference-cosine}
  coverage-lead: {model: lead, view: reference-coverage}
  coverage-lead-fair: {model: lead, view: given-coverage}
  bart: {model: bart-large-cnn}

experiments:
  - dataset: sample_cnndm
    systems: [lead, textrank, bart, sorted-lead, coverage-lead, oracle]
    scale: demo
  - dataset: sample_newsroom
    systems: [lead, oracle]
    scale: demo
  - dataset: sample_debatepedia
    systems: [lead, coverage-lead-fair, lookup]
    scale: demo
  - dataset: sample_longsumm
    systems: [lead, textrank, oracle]
    scale: demo
