"""The `kuchikomi` command: one module per subcommand."""
