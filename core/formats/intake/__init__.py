"""What every reader stands on: files as text, limits, rows and links as read, and checks."""
