"""The text as it lives: segments with lasting ids, their edits, and following words across them."""
