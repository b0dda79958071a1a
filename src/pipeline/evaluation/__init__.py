"""From per-document scores to a table, and the check for test documents seen in training."""
