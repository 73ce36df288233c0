"""The `daisy` command."""
