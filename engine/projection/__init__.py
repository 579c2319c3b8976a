"""Carrying an opinion lexicon into another language through parallel reviews (Ulanov and Sapozhnikov)."""
