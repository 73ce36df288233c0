@icon("../icons/action.svg")
@abstract class_name DaisyAction
extends DaisyLeaf
## An action of your own for behaviours, written in GDScript.
##
## Give the script a [code]class_name[/code], export its settings, and override [method _enter],
## [method _tick] and [method _exit]. An order that these give with
## [method NPCEntity.receive_order] counts as the behaviour's own, and is cancelled if the action is
## interrupted.
## [codeblock]
## extends DaisyAction
##
## @export var seconds := 2.0
## var _left := 0.0
##
## func _enter() -> void:
##     _left = seconds
##
## func _tick(delta: float) -> Status:
##     _left -= delta
##     return RUNNING if _left > 0.0 else SUCCESS
## [/codeblock]

# 0 is left free, because that is what a method returns after a script error.
## The results that an action can have.
enum Status {
	SUCCESS = 1,  ## The action has done what it was for.
	FAILURE,  ## The action cannot be done.
	RUNNING,  ## The action needs another tick.
	INTERRUPTED,  ## The action was cut short. Only [method _exit] gets this.
}

## The action has done what it was for.
const SUCCESS := Status.SUCCESS
## The action cannot be done.
const FAILURE := Status.FAILURE
## The action needs another tick.
const RUNNING := Status.RUNNING
## The action was cut short. Only [method _exit] gets this.
const INTERRUPTED := Status.INTERRUPTED

var _failure_reason := ""


## Runs when the action begins, after its settings have been set. Do not [code]await[/code] in it:
## begin the work here, and check on it in [method _tick].
func _enter() -> void:
	pass


## Runs in each physics tick, first right after [method _enter]. Return [constant RUNNING] to go on,
## or [constant SUCCESS] or [constant FAILURE] to end. Do not [code]await[/code] in it.
func _tick(_delta: float) -> Status:
	return SUCCESS


## Runs exactly once after each [method _enter], with what [method _tick] returned or with
## [constant INTERRUPTED]. Undo here whatever the action has begun.
func _exit(_status: Status) -> void:
	pass


## Returns [constant FAILURE], and notes [param reason] for the debugger and other explanations.
## Write [code]return fail("no mana")[/code] in [method _tick].
func fail(reason: String) -> Status:
	_failure_reason = reason
	return FAILURE
