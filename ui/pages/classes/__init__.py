"""The Classes page: paired word classes, to read and to mend."""
