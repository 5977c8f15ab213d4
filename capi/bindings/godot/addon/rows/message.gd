class_name MindstackMessage
extends MindstackTarget
## A message or a stimulus, as a [MindstackState] gets it.

## The message's name, or the kind of stimulus.
var name: StringName
## Who sent it, or [code]null[/code].
var sender: MindstackEntity
## The message's number, or what the stimulus would add to the alert level.
var number := 0.0
