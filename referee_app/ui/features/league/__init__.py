"""The League page: the crosstable, entering a result below it, due days, and closing early."""
