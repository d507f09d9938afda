"""Word alignment: the models, and what is done with their links."""
