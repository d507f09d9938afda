"""The corpus that comes with the program."""

from pathlib import Path

from wordweft import resources

SAMPLE = Path(resources.__file__).parent / "sample" / "conversation.tsv"
SAMPLE_DESCRIPTION = "About 1,000 model-written Chinese and English sentences of everyday talk"
