behaviour:
  selector:
    - steps:
        - received: asked
        - parallel:
            succeed_on: any
            children:
              - in_background:
                  function: oracle.answer
                  arguments: [{board: question}]
                  into: answer
              - wander: {radius: 3, pause: 0}
        - say: {board: answer}
    - wait
