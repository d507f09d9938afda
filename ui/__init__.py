"""The window. Qt only: it shows what app and core compute."""
