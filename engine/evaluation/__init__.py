"""Measuring the engine against gold data."""
