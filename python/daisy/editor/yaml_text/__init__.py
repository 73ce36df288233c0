"""Edits YAML so that whatever an edit does not touch keeps its bytes.

Round-trip libraries keep comments, but write the whole file again in one indentation and spacing.
Here PyYAML parses, and the printer copies each unchanged entry from the source.
"""
