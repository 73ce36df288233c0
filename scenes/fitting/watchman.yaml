exports:
  route: {type: node, doc: The stops of the patrol.}
behaviour:
  selector:
    - steps:
        - sees_hostile
        - chase: {distance: 1.3}
        - attack
    - put_right
    - follow_trail
    - patrol: {route: $route, pause: 1}
