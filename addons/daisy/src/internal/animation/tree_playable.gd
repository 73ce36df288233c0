@tool
@abstract
extends "playable.gd"
## The base of the playables in an AnimationTree.

const Playable := preload("playable.gd")

var tree: AnimationTree
## The state of a machine that it lies within, or null. That has to be shown too.
var outer: Playable
## The prefix of the parameters of the node that times it, such as "parameters/Attack/".
var timer := ""


func get_position() -> float:
	return tree.get(timer + "current_position")


func get_length() -> float:
	return tree.get(timer + "current_length")
