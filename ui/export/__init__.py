"""The one Export dialog."""
