"""Bilingual word classes: the objective, its algorithms and its perplexity."""
