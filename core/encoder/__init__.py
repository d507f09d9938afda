"""A pretrained multilingual encoder, and its evidence for links. See docs/encoder.md.

`network` and `download` need the pip extra `encoder`. Evidence that is made needs neither.
"""
