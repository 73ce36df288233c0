# A boss: a state machine whose phases follow its health, with a tree in each phase.
# Give the NPC a weapon and a DaisyHealth.

exports:
  enraged_below: {default: 0.6, range: [0, 1], doc: The share of health at which it is enraged.}
  desperate_below: {default: 0.25, range: [0, 1], doc: The share of health at which it backs off.}

subtrees:
  # Attacks if it can, and otherwise closes in. Then it pauses, which gives the player an opening.
  fight:
    parameters: [pause]
    do:
      steps:
        - knows_hostile
        - selector: {memory: true, children: [attack, chase]}
        - wait: {seconds: $pause, facing: hostile}

behaviour:
  machine:
    - name: Confident
      do:
        selector:
          - steps:
              - sees: hostile
              - say: ["You dare come here?", Another challenger.]
              - fight: 1.5
          - search
          - patrol
      transitions:
        - {to: Enraged, when: {compare: {value: own_health, below: $enraged_below}}}
    - name: Enraged
      do:
        selector:
          - run_limit: {steps: [{say: Enough!}, {announce: enraged}]}
          - steps: [sees_hostile, {fight: 0.3}]
          - search
          - patrol
      transitions:
        - {to: Desperate, when: {compare: {value: own_health, below: $desperate_below}}}
    - name: Desperate
      final: true
      do:
        selector:
          - run_limit: {steps: [{say: Stay back!}, {announce: desperate}]}
          # Every so often it breaks away.
          - cooldown: {seconds: 8, do: {flee: {threat: hostile, distance: 8, calm_time: 0}}}
          - steps: [sees_hostile, {fight: 0.3}]
          - search
          - patrol
