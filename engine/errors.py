"""What the engine raises when its input is at fault."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, in one line."""


class TextTooLongError(InputError):
    """A review is past `engine.analysis.MAX_REVIEW_LENGTH`."""
