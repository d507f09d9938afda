"""A project as a frozen value: the text, its runs, and what the user has said of them."""
