"""A reader for each corpus format, and what the readers of tables and of XML share."""
