"""The words of Daisy's first release, which are the only names that a game cannot use.

Any later word gives way to the game, so that adding one changes the meaning of no file. A subtree
may have its name, it is plain text where any value may stand, an event may be named like it, and
`from daisy import *` leaves it out. Never add to this list.
"""

_NAMES = """
    all_of announce any_of attack attacker between board body by_chance by_distance by_heading
    by_influence by_path by_room call chance chase check_line choose_target compare cooldown delay
    difficulty disc dismiss distance_to erase fail figure_of find_cover find_flank find_place
    find_retreat follow force_failure force_success found_body goap grid has_weapon heard
    hidden_from home hostile idle influence interact inverse invert is_aware is_near is_set known
    knows_hostile lead linear logistic look_around look_at machine move_to own_awareness own_health
    own_position parallel patrol quadratic received remember repeat report retry ring sees_hostile
    selector send_event sequence shout sound squad_board steps stops_of succeed think_every timeout
    token_is_held unclaim utility visible_from wait was_hurt was_told weighted_random with_token
"""

RESERVED_WORDS = frozenset(_NAMES.split())
