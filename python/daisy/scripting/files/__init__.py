"""Behaviour files: YAML that is read as data, in the same words as Python."""
