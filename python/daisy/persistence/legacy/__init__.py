"""Readers that bring saves 1 to 3 and recording 1 into the present formats.

Every string in this package that names stored data is that data's name in the old format. It must
not change when the code that it once named is renamed: the rename goes into `renames.py`.
"""
