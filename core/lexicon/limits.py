"""Limits that options and forms show. Light to import."""

LONGEST_PHRASE = 10  # words on either side of a template
