"""The small brain: carries out one order per NPC and never decides what to do."""
