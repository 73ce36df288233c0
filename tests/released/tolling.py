"""Part of hamlet.gd's game, which must never be edited."""


def toll(count):
    return " ".join(["dong"] * count)
