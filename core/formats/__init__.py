"""Files read and written: one module per format."""
