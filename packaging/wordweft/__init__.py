"""Word alignment and bilingual word classes."""
