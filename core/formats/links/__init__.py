"""Files of links: Pharaoh, GIZA A3 and WPT."""
