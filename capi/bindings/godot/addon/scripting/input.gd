class_name MindstackInput
extends RefCounted
## A number from your game that Brains and expressions can read. Add the script to [member MindstackWorld.scripts].
##
## Override one of the two methods. It must not change anything, because it may be called any number of times. It can
## read entities' values, tags and alert levels. If it has an error, the agent emits [signal MindstackAgent.faulted] and
## the input reads as 0.


## Override this to return the number for an agent.
func _evaluate(_agent: MindstackAgent) -> float:
	return 0.0


## Override this to return the number for an agent and a target that the agent is considering.
func _evaluate_target(_agent: MindstackAgent, _target: MindstackEntity) -> float:
	return 0.0
