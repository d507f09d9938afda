"""What each page shows, with no Qt in it."""
