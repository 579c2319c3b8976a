"""Choosing a translation: the method of Lai, Guo and Tsai, and the learned model that builds on it."""
