"""The Lexicon page: how a word is translated, and the sentences behind each count."""
