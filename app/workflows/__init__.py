"""What a user can do: the one path of window, commands and API."""
