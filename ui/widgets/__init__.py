"""Parts that several pages share. They take plain values and know nothing of projects."""
