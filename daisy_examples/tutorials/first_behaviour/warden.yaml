behaviour:
  selector:
    - steps:
        - sees: {distance: 4}
        - face
        - say: [The yard is closed.]
    - investigate
    - patrol: {pause: 1}
