class_name MindstackCommand
extends MindstackTarget
## Something that an agent's Mind asks the game to do.

## Whose Mind asks. It is [code]null[/code] once the node has been freed.
var agent: MindstackAgent:
	get:
		return agent if is_instance_valid(agent) else null
## As the definitions write it, without a colon.
var name: StringName
## The argument, such as a bark's line.
var text: String
## The number that the argument starts with, or 0. Each task says what it means.
var number := 0.0
