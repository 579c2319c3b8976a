"""Times every feature through the bot, the command line and the Python API, with each baseline in the same run."""
