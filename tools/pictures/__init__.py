"""`run.py pictures [NAME...]` retakes the manual's pictures, in `docs/images`.

A NAME is a file's name, with or without its extension, or a pattern such as `'recipes/*'`.

To add a picture:

1. Declare it in the list `PICTURES` of a module in `subjects/`. `kinds.py` describes every field.

       from tools.pictures.kinds import Editor, Game, View2D, View3D

       PICTURES = [
           Game("chase.jpg", "scenes/demo/demo.tscn", seconds=12, view=View3D((0, 9, 20))),
           Editor(
               "sentry.png",
               "scenes/demo/demo.tscn",
               select="Patrol/Watchman/NPCEntity",
               unfold=("profile", "sight_range"),
               parts=("scene", "inspector"),
           ),
       ]

   The extension chooses the format: `.png` for user interface and flat colours, `.jpg` for lit 3D,
   and `.gif` for a film of a game.

2. If the fields cannot set the picture up, write a hook: a GDScript function without arguments in
   `subjects/`, named as `hook="outpost.gd:show_overlay"`. It may `await`. Its script extends
   `"../game_hook.gd"`, or is a `@tool` that extends `"../editor_hook.gd"`. Those two list what it
   can use.

3. Run `run.py pictures NAME`, and look at the result. `--into FOLDER` leaves `docs/images` alone.

Games run in lockstep, and draw only the frames that are kept. The editor opens a temporary copy of
the project with default settings, once for all its pictures. On Linux both use a virtual screen if
`xvfb-run` is installed.
"""
