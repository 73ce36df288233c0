"""Pairs of names, for both copies of the rule that tells a misspelling."""

SLIPS = [
    ("gaurds", "guards"),
    ("guard", "guards"),
    ("Guards", "guards"),
    ("ncp", "npc"),
    ("npcs", "npc"),
    ("hurtt", "hurt"),
    ("redd", "red"),
    ("alrm", "alarm"),
    ("alarn", "alarm"),
    ("gun_shot", "gunshot"),
    ("lostSight", "lost_sight"),
    ("wvae2", "wave2"),
    ("wächtre", "wächter"),
]
DIFFERENT = [
    ("guards", "guards"),
    ("hunt", "hurt"),
    ("hut", "hurt"),
    ("shot", "shout"),
    ("drone", "done"),
    ("wave1", "wave2"),
    ("guard", "guard2"),
    ("team_a", "team_b"),
    ("teamA", "teamB"),
    ("north", "south"),
    ("lock_door", "unlock_door"),
    ("ab", "ba"),
    ("", "npc"),
]
