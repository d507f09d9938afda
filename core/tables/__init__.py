"""Tables for people and spreadsheets: one module per format, chosen by extension."""
