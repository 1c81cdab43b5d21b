"""One function per command. Keyword options are the flags of the same names."""
