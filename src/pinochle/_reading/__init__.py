"""Reading what people write. Nothing here prints."""
