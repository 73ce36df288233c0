# A tree: runs from gunshots, greets whoever comes near, and otherwise stands at its post.

behaviour:
  # A selector runs the first branch that does not fail, so the most urgent comes first.
  selector:
    - flee: {sound: gunshot}
    - steps: [{sees: {distance: 6}}, face, {say: [Welcome!, Good day!, "Come in, come in!"]}]
    # With no route below the Commander, patrol goes back to where the NPC began, and stands there.
    - patrol
