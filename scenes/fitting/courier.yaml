behaviour:
  steps:
    - say: Let me think.
    - in_background:
        function: oracle.shortest_tour
        arguments:
          - home
          - - [6, 0, 3]
            - [-2, 0, -3]
            - [6, 0, -3]
            - [-2, 0, 3]
            - [2, 0, 3]
            - [2, 0, -3]
            - [4, 0, 3]
            - [0, 0, 3]
        into: tour
    - patrol: {board: tour}
