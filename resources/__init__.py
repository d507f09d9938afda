"""The sample corpus, icons and help pages."""
