"""The window. Qt only: it shows what app and core compute."""

from wordweft.ui.faults import guard_overrides

guard_overrides()  # before any widget's class is made
