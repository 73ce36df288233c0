behaviour:
  selector:
    - steps:
        - perceived: {sense: touch, within: 1}
        - say: Woof!
        - idle
    - steps:
        - follow_trail
        - move_to: {place: {known: smell}, arrival_distance: 0.1}
        - wait: 1
    - idle
