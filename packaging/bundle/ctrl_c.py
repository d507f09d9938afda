"""Runs ahead of PyInstaller's own start-up hooks, which load Qt."""

from wordweft.app import interrupts

interrupts.stop_on_ctrl_c()
