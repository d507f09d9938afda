"""Finding words, phrases, patterns and pairs."""
