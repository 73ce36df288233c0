"""The rules of the behaviour editor. The addon's `editor/behaviour` only draws and asks."""
