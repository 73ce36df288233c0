"""Level of detail: the tiers of NPCs, and crowds that have no nodes."""
