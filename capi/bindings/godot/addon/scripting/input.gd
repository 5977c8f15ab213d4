class_name MindstackInput
extends RefCounted
## A number from the game, for Brains and expressions to read. Name it in [member MindstackWorld.scripts].
##
## Override one of the two methods. They must only read, since how often they are called is not promised. They can read
## entities' values, tags and alert levels. An error is a fault of the agent, and reads as 0.


## Gives the number for an agent.
func _evaluate(_agent: MindstackAgent) -> float:
	return 0.0


## Gives the number for an agent and a target that it is considering.
func _evaluate_target(_agent: MindstackAgent, _target: MindstackEntity) -> float:
	return 0.0
