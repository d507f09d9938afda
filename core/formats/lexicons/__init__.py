"""Files of words and their translations: dictionaries in; Moses, TBX and GIZA++ tables out."""
