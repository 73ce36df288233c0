# An empty tree, for an NPC that does nothing yet.

behaviour:
  selector:
    - idle
