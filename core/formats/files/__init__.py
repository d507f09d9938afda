"""Bytes in and out: decoding, limits, and replacing files as a set."""

COMPRESSED = (".gz", ".bz2", ".xz")
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
