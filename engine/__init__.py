"""Japanese reviews in, translated opinions out. Start from `engine.translator.Translator`."""
