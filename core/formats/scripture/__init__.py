"""Bibles in USFM and USX, paired by book and verse."""
