@tool
@icon("../icons/hiding_place.svg")
class_name MindstackHidingPlace
extends MindstackEntity
## A [MindstackEntity] that a character can hide in and that guards search, such as a cupboard or a dark corner.
##
## It has the tag [code]HidingPlace[/code]. Put it within 1.5 metres of the navigation mesh, so that guards can reach
## it.

## Emitted when an entity hides here.
signal entered(entity: MindstackEntity)
## Emitted when the hidden entity comes out or is found.
signal left(entity: MindstackEntity)
## Emitted when an agent has looked inside. [param found] is the entity that was hiding, or [code]null[/code].
signal inspected(by: MindstackAgent, found: MindstackEntity)

## The entity that is hiding here, or [code]null[/code].
var occupant: MindstackEntity:
	get:
		return _occupant if is_instance_valid(_occupant) else null

var _occupant: MindstackEntity


## Hides an entity here, so that no agent sees it. Moving the entity's node in and out is up to your game. Returns
## [code]false[/code] if this place is taken, or the entity is already hiding.
func enter(entity: MindstackEntity) -> bool:
	if not _can_call() or entity == null or occupant != null or entity.hiding_place != null:
		return false
	_hold(entity)
	entered.emit(entity)
	return true


## Brings the hidden entity out, if there is one.
func leave() -> void:
	var entity := occupant
	if entity != null:
		_release()
		left.emit(entity)


## Makes an agent search this place, as the default host does for the task [code]inspect[/code]. An entity that is found
## becomes the agent's enemy.
func inspect(by: MindstackAgent) -> void:
	var found := occupant
	if found != null and by != null:
		_release()
		by.raise_stimulus(&"touch", found)
	_announce_inspection(self, by, found)


# It is static, since a handler of the first signal may free the place.
static func _announce_inspection(place: MindstackHidingPlace, by: MindstackAgent, found: MindstackEntity) -> void:
	place.inspected.emit(by, found)
	if is_instance_valid(place) and is_instance_valid(found) and found.hiding_place == null:
		place.left.emit(found)


func _hold(entity: MindstackEntity) -> void:
	_occupant = entity
	entity._hiding_place = self
	entity._describe_body()


func _release() -> void:
	var entity := occupant
	_occupant = null
	if entity != null:
		entity._hiding_place = null
		entity._describe_body()


func _begin() -> void:
	super()
	set_tag(&"HidingPlace")


func _unbind() -> Array[MindstackHostTask]:
	_release()
	return super()


func _save() -> Dictionary:
	return super().merged({"occupant": occupant})


func _load(saved: Dictionary) -> void:
	super(saved)
	if saved.get("occupant") != null:
		_hold(saved.occupant as MindstackEntity)
