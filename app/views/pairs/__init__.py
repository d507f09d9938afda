"""One pair at a time: listing, showing, explaining and correcting pairs."""
