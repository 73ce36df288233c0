behaviour:
  steps:
    - move_to: {place: [-7, 0, -5], pace: run}
    - move_to: {place: [7, 0, -5], pace: run}
    - move_to: {place: [7, 0, 5], pace: run}
    - idle
