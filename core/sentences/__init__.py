"""Splitting running text into sentences, and pairing those of a text and its translation."""
