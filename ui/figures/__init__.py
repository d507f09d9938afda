"""Figures: each is painted by one piece of code, on screen and in a saved file alike."""
