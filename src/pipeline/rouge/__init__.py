"""ROUGE on integer tokens, equal to Google's rouge-score with stemming."""
