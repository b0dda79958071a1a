# `gistmill run` reads this file. Set `path`, and run it.

datasets:
  my_data:
    # One CSV, TSV, JSON Lines or Parquet file, which is split for you; or a folder with train.*,
    # validation.* and test.*. It needs the column `text`, and can have id, title, summary and query.
    path: data/my_data.csv
    format: table  # or cnndm, newsroom, debatepedia, longsumm, qmsum
    # columns: {text: story, summary: teaser}  # if yours have other names
    # split: {validation: 0.1, test: 0.1}      # shares of one file; {test: 1} tests every row
    # limit: {test: 200}
    # length: {words: 60}                      # by default, that of your training summaries

# systems:
#   other-tool: {predictions: other.csv}       # with the columns id and summary

experiments:
  - dataset: my_data
    # These need no training; focused downloads a model of 1.6 GB. Others: focused-extract, long,
    # oracle, bart; and the trained focused-tuned, qfas-fair, sbas-extract and sbas-ensemble.
    systems: [lead, textrank, focused]
