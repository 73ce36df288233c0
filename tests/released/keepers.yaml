# Part of hamlet.gd's game, which must never be edited.
version: 1
exports:
  stare: {default: 0.5, range: [0, 5], unit: s}
behaviour:
  machine:
    states:
      - name: Watch
        do: idle
        transitions: [{to: Circle, when: sees_hostile}]
      - name: Circle
        do:
          steps:
            - remember: {key: thief, value: hostile}
            - wait: $stare
            - circle
        final: true
