"""What a word is: cleaning text, splitting it into tokens, and which spellings are one."""
