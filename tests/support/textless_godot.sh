#!/bin/sh
# Starts $REAL_GODOT without text shaping if it has no screen. That saves a third of an editor's start.
case " $* " in
*" --headless "*) exec "$REAL_GODOT" --text-driver Dummy "$@" ;;
*) exec "$REAL_GODOT" "$@" ;;
esac
