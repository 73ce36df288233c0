# Faulty on purpose: the tower has no stairs, and nobody ever sends the event that ends the wait.
exports:
  lookout: {type: node}

behaviour:
  machine:
    states:
      - name: Climb
        do: {move_to: $lookout}
        transitions:
          - {to: Wait, on: done}
      - name: Wait
        do: look_around
        transitions:
          - {to: Climb, on: ladder_placed}
