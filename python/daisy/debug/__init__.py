"""The server's share of the designer's tools. It reads the core's state and never changes it."""
