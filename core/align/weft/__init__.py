"""The default aligner. `training` tells the whole story; docs/aligner.md gives it in words."""
