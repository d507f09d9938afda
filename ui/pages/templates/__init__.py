"""The Templates page: the patterns of classes that recur, and their examples."""
