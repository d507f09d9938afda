"""Look-ups, the whole lexicon and templates, by the corrected links."""
