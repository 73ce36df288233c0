"""The plain data that the core remembers between ticks."""
