"""Data frames and their columns, recognised without importing pandas, Polars or Arrow."""


def is_frame(value: object) -> bool:
    """Iterating over a frame gives its columns or their names, so it must never pass for a list of rows."""
    return hasattr(type(value), "columns")


def is_column(value: object) -> bool:
    """In a column a null is a missing value, whereas `None` in a plain list may mean no trump."""
    return hasattr(type(value), "to_numpy") and not is_frame(value)
