"""Finding opinions, and reading their target, polarity and aspect."""
