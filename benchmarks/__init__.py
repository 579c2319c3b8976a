"""Timings and experiments. They need data that the project does not ship, so no test runs them."""
