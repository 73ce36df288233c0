# Part of arrest.gd's game, which must never be edited.
behaviour:
  selector:
    - sequence:
        - knows_hostile
        - follow: {target: hostile, distance: 8, fire_at: hostile, lethal: false}
    - wait: 0.2
