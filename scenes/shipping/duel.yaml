behaviour:
  selector:
    - steps: [sees, {say: {lines: [Draw!], cooldown: 60}}, attack]
    - idle
