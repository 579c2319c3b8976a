"""Makes the files of `engine/data/built` from corpora. Needs the `build` extra."""
