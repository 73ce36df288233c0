@icon("../icons/condition.svg")
@abstract class_name DaisyCondition
extends DaisyLeaf
## A condition of your own for behaviours, written in GDScript.
##
## Give the script a [code]class_name[/code], export its settings, and override [method _check].
## [codeblock]
## extends DaisyCondition
##
## @export var height := 3.0
##
## func _check() -> bool:
##     return body.global_position.y > height
## [/codeblock]

## Returns whether the condition holds. It runs ten times a second for each NPC whose behaviour
## names it, and again after each of that NPC's GDScript actions. It must change nothing.
@abstract func _check() -> bool
