"""Why a file was refused. Each cause has a class, so that the bot can say it in Chinese."""

from engine.errors import InputError


class FileTooLargeError(InputError):
    """A file is past one of `engine.files.limits`."""


class UnreadableFileError(InputError):
    """A file is damaged, or in a format or an encoding that is not read."""


class MalformedLineError(UnreadableFileError):
    """One line of a text file cannot be understood."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(line, problem)
        self.line = line
        self.problem = problem

    def __str__(self) -> str:
        return f"line {self.line}: {self.problem}"


class NoReviewsError(InputError):
    """A file, or the column that was asked for, holds no reviews."""


class AmbiguousColumnError(InputError):
    """Several columns could hold the reviews. Any of `columns` can be given to `read_reviews`."""

    def __init__(self, columns: list[str]) -> None:
        super().__init__(columns)
        self.columns = columns

    def __str__(self) -> str:
        return f"the reviews could be in any of these columns: {', '.join(map(repr, self.columns))}"


class AmbiguousHeaderError(AmbiguousColumnError):
    """A column's first cell could be its heading or a review. `columns` names it as each, in that order."""

    def __str__(self) -> str:
        headed, headless = self.columns
        return f"the first row could be a heading (column {headed!r}) or a review (column {headless!r})"
