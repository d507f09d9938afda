"""What links say about words: translations, occurrences, phrase pairs, templates."""
