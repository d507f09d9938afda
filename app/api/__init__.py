"""Wordweft from a notebook. Each step gives a new project and leaves the old one as it was.

Bad input raises `InputError`. Notices arrive as `NoticeWarning`s.
"""
