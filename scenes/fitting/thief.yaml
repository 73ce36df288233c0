behaviour:
  selector:
    - steps: [found_body, idle]
    - steps: [was_hurt, {force_success: attack}]
    - steps:
        - move_to: [10, 0, -4]
        - move_to: [10, 0, 4.5]
        - move_to: [5.5, 0, 4.5]
        - idle
