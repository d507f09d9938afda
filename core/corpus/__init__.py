"""A parallel corpus as flat arrays, and the splitting of text into its tokens."""
