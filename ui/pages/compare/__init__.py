"""The Compare page: clustering methods, and alignments, beside one another."""
