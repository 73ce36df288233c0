# A state machine: patrols, looks into noises, chases intruders and searches for them.
# Put a Path3D or some Marker3Ds below the Commander to give it a route.

exports:
  pause: {default: 1.5, range: [0, 30], unit: s, doc: How long it stands at each stop.}
  search_time: {default: 10, range: [0, 120], unit: s, doc: How long it looks for an intruder.}

behaviour:
  machine:
    # It begins in the first state.
    states:
      - name: Patrol
        do: {patrol: {pause: $pause}}
        transitions:
          # A lead is anything that alarms it: a sound, a glimpse, a blow or a body.
          - {to: Investigate, when: {is_set: lead}}
      - name: Investigate
        do: {investigate: lead}
        transitions:
          - {to: Patrol, on: done}
      - name: Chase
        do:
          steps:
            - say: [Stop right there!, Intruder!, Halt!]
            - shout
            - chase
        transitions:
          - {to: Search, on: done, when: {invert: sees_hostile}}
      - name: Search
        do: {search: {seconds: $search_time}}
        transitions:
          - {to: Patrol, on: done}
    # These lead out of every other state.
    any_state:
      - {to: Chase, when: {sees: hostile}}
