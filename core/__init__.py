"""Numbers and text: no Qt, no printing, no knowledge of projects."""
