#!/bin/sh
# Stands in for Godot in every test that does not ask for the real one. It only tells its version.
[ "$1" = --version ] && echo 4.6.stand-in && exit
echo "This test runs Godot, so it needs the fixture daisy_godot. Add it to the test's arguments."
exit 1
