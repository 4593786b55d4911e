"""The package's own exceptions."""


class TableFileError(OSError, ValueError):
    """A table's file is damaged, or was made by a later version."""
