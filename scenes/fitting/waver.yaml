behaviour:
  repeat:
    steps:
      - animate: wave
      - find_place: {into: goal, among: {ring: {radius: 3, around: home}}, criteria: [by_chance]}
      - move_to: {board: goal}
