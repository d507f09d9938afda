"""Word classes as the user sees, edits, imports and compares them."""
