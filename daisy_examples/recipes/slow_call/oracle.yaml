behaviour:
  selector:
    - steps:
        - received: asked
        - say: {lines: [Let me think...], cooldown: 0}
        - remember: {key: answer, value: The mists are too thick.}
        - force_success:
            in_background:
              function: oracle.answer
              arguments: [{board: question}]
              into: answer
              time_limit: 5
        - say: {lines: [{board: answer}], cooldown: 0}
    - wait
