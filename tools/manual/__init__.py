"""Reads, checks and builds the manual."""
