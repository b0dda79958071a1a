"""Predicting the words and word pairs of a summary, and picking sentences to cover them."""
