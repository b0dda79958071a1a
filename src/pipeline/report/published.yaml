# By format. `size` is that of the test set on which these figures can be set beside gistmill's.
# A row is a system, its three scores, and whether the reference reached it.
cnndm:
  test_set: the official test set of 11,490 articles
  size: 11490
  measures: [ROUGE-1, ROUGE-2, ROUGE-Lsum]
  rows:
    - [Lead-3, [40.34, 17.70, 36.57], false]
    - [BertSumAbs, [41.72, 19.39, 38.76], false]
    - [BART, [44.16, 21.28, 40.90], false]
    - [BRIO, [47.78, 23.55, 44.57], false]
    - [The query-focused paper (qfas), [44.91, 21.81, 41.70], true]
newsroom:
  test_set: the paper's filtered parts of the official test set
  measures: [ROUGE-1, ROUGE-2, ROUGE-Lsum]
  rows:
    - ["The query-focused paper (qfas), abstractive", [15.05, 2.26, 13.50], true]
    - ["The query-focused paper (qfas), mixed", [40.67, 22.66, 36.92], true]
debatepedia:
  test_set: the published folds, where test documents have copies in training, and as recall
  measures: [ROUGE-1 recall, ROUGE-2 recall, ROUGE-L recall]
  rows:
    - [Nema et al. 2017, [41.26, 18.75, 40.43], false]
    - ["The query-focused paper, as later work quotes it", [47.16, 27.48, 44.07], false]
longsumm:
  test_set: the shared task's 22 blind papers, on which scores run far higher than on public ones
  measures: [ROUGE-1, ROUGE-2, ROUGE-L]
  rows:
    - [The sessions paper (sbas-extract), [52.75, 17.11, 22.09], false]
    - [The sessions paper (sbas-abstract), [50.80, 17.40, 21.56], false]
    - [The sessions paper (sbas-ensemble), [55.07, 19.45, 22.95], false]
qmsum:
  test_set: the official test set of 281 queries
  size: 281
  measures: [ROUGE-1, ROUGE-2, ROUGE-Lsum]
  rows:
    - [Socratic pretraining with SegEnc, [38.96, 13.96, 33.94], false]
