# Goes to the goal by way of the point that keeps it farthest from what it knows to be dangerous.
exports:
  goal: {type: node}

behaviour:
  steps:
    - find_place:
        into: detour
        among: {grid: {spacing: 5, around: $goal, across: 8}}
        criteria:
          - by_influence: {layer: threat, weight: -10, on_way_to: $goal}
          - by_distance: {to: $goal, weight: -1}
    - move_to: {board: detour}
    - move_to: $goal
    - idle
