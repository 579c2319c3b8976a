"""How large a file of reviews may be. Each limit is far above real use."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 20 * MEGABYTE
"""Also the most that Telegram lets a bot download."""
MAX_UNPACKED_BYTES = 100 * MEGABYTE
"""A workbook is zipped XML, which unpacks to about five times its size."""
MAX_REVIEWS = 20_000
MAX_ROWS = 100_000
"""Rows that hold anything, in all sheets. Many guests leave a rating and no review."""
MAX_CELLS = 5_000_000
"""Empty cells count too, since they take as long to pass over."""
