# The second paper's abstractor on sessions of other sizes, without retraining. After trained.yaml:
#
#   cp -r results/models/longsumm kept
#   snakemake results/tables/validation.csv --cores 2 \
#       --configfile config/session-sizes.yaml --config data_dir=FOLDER

datasets:
  longsumm_20: {format: longsumm, path: "{data_dir}/longsumm", limit: {validation: 20}}

views:
  sessions-352: {sessions: {size: 352, buffer: 48}}

models:
  dgcnn: {checkpoint: kept/dgcnn}
  sbas-abstract: {view: sessions-704, checkpoint: kept/sbas-abstract}

systems:
  abstract-352: {model: sbas-abstract, view: sessions-352, decoding: {no_repeat_ngram: 8}}
  abstract-1024:  # the paper's size, which does not fit
    model: sbas-abstract
    view: sessions
    decoding: {no_repeat_ngram: 8, overflow: cut}
  ensemble-352: &ensemble
    model: ensemble
    ensemble: {abstractor: abstract-352}
    picking: {repeat_discount: 0.3, length_discount: 0.1}
  ensemble-1024: {<<: *ensemble, ensemble: {abstractor: abstract-1024}}

experiments:
  - dataset: longsumm_20
    systems: [abstract-352, sbas-abstract, abstract-1024, ensemble-352, sbas-ensemble, ensemble-1024]
