"""Bytes in and out: decoding, limits, and replacing files as a set."""
