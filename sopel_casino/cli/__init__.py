"""The `sopel-casino` command: one module per subcommand."""
