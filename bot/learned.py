"""The translator with what this installation has learned, for commands that need no bot."""

from bot.config import database_path, environment
from engine.analysis import Method
from engine.translator import Translator


def load_translator(method: Method = "default") -> Translator:
    """Never creates a database. The paper's methods use no labels, so they learn nothing."""
    translator = Translator(method)
    path = database_path(environment())
    if method != "default" or not path.exists():
        return translator

    # Imported here so that `translate` starts sooner where there is no database.
    from bot.teaching import taught
    from storage.connection import opened

    with opened(path) as db:
        return taught(db, translator)
