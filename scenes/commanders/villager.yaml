# Utility: a villager who eats or sleeps, by needs that the game writes to the blackboard.
exports:
  table: {type: node}
  bed: {type: node}
  sleepiness: {type: curve, doc: How much being tired counts. A straight line if empty.}

behaviour:
  utility:
    inertia: 0.5
    options:
      - name: Eat
        do: {interact: {target: $table, action: eat, duration: 1}}
        considerations:
          - {input: {board: hunger}, curve: logistic}
          - {input: {distance_to: $table}, high: 100, curve: inverse}
      - name: Sleep
        do: {interact: {target: $bed, action: sleep, duration: 2}}
        considerations:
          - {input: {board: tiredness}, curve: $sleepiness}
      - name: Loiter
        do: look_around
        weight: 0.2
