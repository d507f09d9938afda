"""Bytes in and out: decoding, limits, and replacing files as a set."""

COMPRESSED = (".gz", ".bz2", ".xz")
