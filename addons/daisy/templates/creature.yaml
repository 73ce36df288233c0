# Utility: an animal that grazes, watches a danger that is far off, and runs from a near one.
# Each option has a score, shaped by curves, and the highest runs.

exports:
  range: {default: 8, range: [1, 50], unit: m, doc: How far from home it grazes.}

behaviour:
  utility:
    # With no considerations, an option always scores its weight.
    - name: Graze
      do: {wander: $range}
      weight: 0.2
    # A lead is whatever alarms it most. While there is none, these two score 0.
    - name: Watch
      do: {steps: [{face: {target: lead, seconds: 3}}, dismiss]}
      weight: 0.5
      considerations:
        # It loses interest in what is very far off.
        - {input: {distance_to: lead}, high: 100, curve: {inverse: 2}}
    - name: Flee
      do: {flee: {stance: crouch}}
      considerations:
        # Low and high are swapped, so the score rises as the danger comes within 10 m.
        - {input: {distance_to: lead}, low: 20, high: 0, curve: logistic}
