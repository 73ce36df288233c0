# Faulty on purpose: it flip-flops between two states, and gets nowhere.
behaviour:
  machine:
    states:
      - name: Stroll
        do: {move_to: [-12, 0, -10]}
        transitions:
          - {to: Homesick, after: 0.7}
      - name: Homesick
        do: {move_to: home}
        transitions:
          - {to: Stroll, after: 0.5}
