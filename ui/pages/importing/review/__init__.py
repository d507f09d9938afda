"""Reviewing which sentences are paired: both documents side by side."""
