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
  sessions-704: {sessions: {size: 704, buffer: 96, targets: nearest}}  # fits in 1,024 pieces

models:
  lead: {architecture: lead}
  textrank: {architecture: textrank}
  oracle: {architecture: oracle}
  lookup: {architecture: lookup}
  ensemble: {architecture: ensemble}
  external: {architecture: external}
  focused: {architecture: focused, pretrained: facebook/bart-large-cnn, query: given}
  focused-extract: {architecture: focused-extract, query: given}
  long: {architecture: long, query: given}
  bart-large-cnn:
    architecture: seq2seq
    pretrained: facebook/bart-large-cnn
  # These are trained on each data set. Whatever they leave unset comes from `scales`, below.
  bertsum-abs: {architecture: bertsum-abs}
  qfas: {architecture: bertsum-abs, view: reference-cosine}
  fine-tuned: {architecture: fine-tuned}
  fine-tuned-query: {architecture: fine-tuned, query: given}
  focused-tuned: {architecture: focused-tuned, query: given}
  sbas-abstract: {architecture: sbas-abstract, view: sessions-704}
  dgcnn: {architecture: dgcnn}
  bertsum-ext: {architecture: bertsum-ext}

systems:
  focused: {model: focused}
  focused-reference: {model: focused, query: reference}
  focused-extract: {model: focused-extract}
  focused-tuned: {model: focused-tuned}
  long: {model: long}
  lead: {model: lead}
  textrank: {model: textrank}
  oracle: {model: oracle}
  lookup: {model: lookup}
  sorted-lead: {model: lead, view: reference-cosine}
  coverage-lead: {model: lead, view: reference-coverage}
  coverage-lead-fair: {model: lead, view: given-coverage}
  bart: {model: bart-large-cnn}
  bertsum-abs: {model: bertsum-abs}
  qfas: {model: qfas}
  qfas-fair: {model: qfas, view: given-cosine}
  fine-tuned: {model: fine-tuned}
  fine-tuned-query: {model: fine-tuned-query}
  bertsum-ext:
    model: bertsum-ext
    picking: {block_trigrams: true, repeat_discount: 0, length_discount: 0}
  sbas-extract: {model: dgcnn}
  # "low-level" is three pieces, so blocking trigrams would make it misspell a paper's terms.
  sbas-abstract: {model: sbas-abstract, decoding: {no_repeat_ngram: 8}}
  sbas-ensemble:
    model: ensemble
    ensemble: {extractor: sbas-extract, abstractor: sbas-abstract}
    picking: {repeat_discount: 0.3, length_discount: 0.1}

scales:
  demo:  # seconds; shows that the machinery runs
    bertsum-abs:
      pretrained: google/bert_uncased_L-2_H-128_A-2
      bertsum: {layers: 1, heads: 4, feed_forward: 256}
      training:
        updates: 40
        batch: {pieces: 800}
        schedule: noam
        rate: 0.03
        warmup: 10
        encoder_rate: 0.002
        source_pieces: 128
        validate_every: 10
    fine-tuned:
      pretrained: google-t5/t5-small
      training: {updates: 4, batch: {pieces: 400}, rate: 3.0e-4, source_pieces: 128}
    focused-tuned:
      pretrained: google-t5/t5-small
      training: {updates: 4, batch: {pieces: 400}, rate: 3.0e-4, source_pieces: 128}
    sbas-abstract:
      pretrained: google-t5/t5-small
      training: {updates: 2, batch: {examples: 1}, rate: 3.0e-4}
    dgcnn:
      pretrained: google/bert_uncased_L-2_H-128_A-2
      dgcnn: {width: 16}
      training: {updates: 20, rate: 0.01, label_smoothing: 0}
    bertsum-ext:
      pretrained: google/bert_uncased_L-2_H-128_A-2
      bertsum: {layers: 1, heads: 4, feed_forward: 256}
      training: {updates: 20, batch: {pieces: 800}, rate: 5.0e-4, label_smoothing: 0}
  small:  # about 40 minutes a model on two cores, or less if the epochs run out
    bertsum-abs:
      pretrained: google/bert_uncased_L-2_H-128_A-2
      bertsum: {layers: 2, heads: 4, feed_forward: 512}
      training:
        updates: 5000
        epochs: 40
        batch: {pieces: 3200}
        schedule: noam
        rate: 0.04
        warmup: 150
        encoder_rate: 0.005
        encoder_warmup: 200
        rate_width: 128
        encoder_rate_width: 128
        source_pieces: 512
        validate_every: 250
        validate_each_epoch: true
        validation_documents: 300
        patience: 4
    fine-tuned:
      pretrained: facebook/bart-base
      training:
        updates: 450
        epochs: 5
        batch: {pieces: 1600}
        rate: 7.0e-5
        warmup: 30
        rate_width: 768
        clip_norm: 1
        source_pieces: 512
        validate_every: 75
        validate_each_epoch: true
        validation_documents: 200
    focused-tuned:
      pretrained: facebook/bart-base
      training:
        updates: 750
        epochs: 3
        batch: {pieces: 2400}
        rate: 7.0e-5
        warmup: 30
        rate_width: 768
        clip_norm: 1
        source_pieces: 384
        validate_every: 150
        validation_documents: 100
    sbas-abstract:
      pretrained: facebook/bart-base
      training:
        updates: 200
        epochs: 5
        batch: {examples: 4}
        rate: 6.0e-5
        warmup: 15
        rate_width: 768
        clip_norm: 1
        validate_every: 50
        validate_each_epoch: true
        validation_documents: 6
    dgcnn:
      pretrained: sentence-transformers/all-MiniLM-L6-v2
      dgcnn: {width: 64}
      training:
        updates: 10000
        epochs: 10
        batch: {examples: 8}
        rate: 0.002
        label_smoothing: 0
        validate_every: 500
        validate_each_epoch: true
    bertsum-ext:
      pretrained: google/bert_uncased_L-2_H-128_A-2
      bertsum: {layers: 2, heads: 4, feed_forward: 512}
      training:
        updates: 2000
        epochs: 2
        batch: {pieces: 3200}
        accumulate: 3
        rate: 5.0e-4
        encoder_rate: 1.5e-4
        rate_width: 128
        encoder_rate_width: 128
        warmup: 40
        clip_norm: 1
        label_smoothing: 0
        validate_every: 150
        validate_each_epoch: true
        validation_documents: 300
  full:
    bertsum-abs:  # the first paper's recipe
      pretrained: google-bert/bert-base-uncased
      bertsum: {layers: 6, heads: 8, feed_forward: 2048, dropout: 0.1}
      training:
        updates: 200000
        batch: {target_pieces: 140, examples: 6}
        accumulate: 5
        schedule: noam
        rate: 0.1
        warmup: 10000
        encoder_rate: 0.002
        encoder_warmup: 20000
        label_smoothing: 0.1
        source_pieces: 512
        target_pieces: 140
        min_target_pieces: 5
        validate_every: 2000
        patience: 11
    fine-tuned:
      pretrained: facebook/bart-large
      training:
        updates: 20000
        epochs: 10
        batch: {pieces: 8192}
        accumulate: 8
        rate: 3.0e-5
        warmup: 500
        weight_decay: 0.01
        clip_norm: 1
        validate_every: 200
        validation_documents: 2000
        patience: 10
    focused-tuned:
      pretrained: facebook/bart-large-cnn
      training:
        updates: 20000
        epochs: 10
        batch: {pieces: 8192}
        accumulate: 2
        rate: 3.0e-5
        warmup: 100
        weight_decay: 0.01
        clip_norm: 1
        source_pieces: 1024
        validate_every: 200
        validate_each_epoch: true
        validation_documents: 2000
        patience: 10
    sbas-abstract:  # the second paper's recipe, as is dgcnn's
      pretrained: google/pegasus-arxiv
      training:
        updates: 100000
        epochs: 20
        batch: {examples: 8}
        schedule: constant
        rate: 2.0e-5
        label_smoothing: 0
        target_pieces: 256
        validate_every: 1000
        validate_each_epoch: true
    dgcnn:
      pretrained: FacebookAI/roberta-large
      dgcnn: {width: 512, dilations: [1, 2, 4, 8, 16, 1, 1], dropout: 0.1}
      training:
        updates: 200000
        epochs: 20
        batch: {examples: 32}
        schedule: constant
        rate: 0.001
        label_smoothing: 0
        validate_every: 2000
        validate_each_epoch: true
    bertsum-ext:  # Liu's recipe
      pretrained: google-bert/bert-base-uncased
      bertsum: {layers: 2, heads: 8, feed_forward: 2048, dropout: 0.1}
      training:
        updates: 50000
        batch: {pieces: 3000}
        accumulate: 6
        schedule: noam
        rate: 0.002
        warmup: 10000
        label_smoothing: 0
        source_pieces: 512
        validate_every: 1000

experiments:
  - dataset: sample_cnndm
    systems: [lead, focused, textrank, bart, sorted-lead, coverage-lead, oracle, bertsum-abs, qfas, qfas-fair]
    scale: demo
  - dataset: sample_newsroom
    systems: [lead, oracle]
    scale: demo
  - dataset: sample_debatepedia
    systems: [lead, focused, coverage-lead-fair, lookup, fine-tuned, fine-tuned-query]
    scale: demo
  - dataset: sample_longsumm
    systems: [lead, long, textrank, oracle, bertsum-ext, sbas-extract, sbas-abstract, sbas-ensemble]
    scale: demo
