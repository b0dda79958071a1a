"""Cleaning text, and finding its sentences and words."""
