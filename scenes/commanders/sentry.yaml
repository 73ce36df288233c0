# A state machine: a sentry who keeps a post, and goes to look at whatever he hears.
exports:
  patience: {default: 2, range: [0, 10], unit: s, doc: How long he looks around.}

behaviour:
  machine:
    states:
      - name: Watch
        do: patrol
        transitions:
          - {to: Look, when: heard}
      - name: Look
        do:
          steps:
            - move_to: sound
            - look_around: $patience
            - dismiss
        transitions:
          - {to: Watch, on: done}
      - name: Challenge
        do: {wait: {facing: hostile}}
        min_time: 2
        transitions:
          - {to: Watch, when: {invert: sees_hostile}}
    any_state:
      - {to: Challenge, when: sees_hostile, priority: 1}
