class_name MindstackMessage
extends MindstackTarget
## A message or a stimulus that a [MindstackState] receives.

## The message's name, or the kind of stimulus.
var name: StringName
## The entity that sent the message, or [code]null[/code].
var sender: MindstackEntity
## The message's number, or the amount that the stimulus would add to the alert level.
var number := 0.0
