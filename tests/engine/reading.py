def opinion(translator, text, word):
    """The opinion that covers the first occurrence of `word`."""
    at = text.index(word)
    found = [o for o in translator.translate(text).opinions if o.start < at + len(word) and at < o.end]
    assert found, f"nothing found at {word} in {text}"
    return found[0]
