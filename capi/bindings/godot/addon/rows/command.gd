class_name MindstackCommand
extends MindstackTarget
## Something that an agent's Mind asks the game to do.

## The agent that gave the command. It is [code]null[/code] once that node has been freed.
var agent: MindstackAgent:
	get:
		return agent if is_instance_valid(agent) else null
## The command's name as the definitions write it, without a colon.
var name: StringName
## The argument, such as a bark's line.
var text: String
## The number that the argument starts with, or 0. Its meaning depends on the command or task.
var number := 0.0
