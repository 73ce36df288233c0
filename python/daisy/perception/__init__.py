"""The senses: what NPCs notice, remember and tell each other."""
