"""The Alignments page: which word goes with which."""
