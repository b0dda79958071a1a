"""Making queries, and sorting a document's sentences by them."""
