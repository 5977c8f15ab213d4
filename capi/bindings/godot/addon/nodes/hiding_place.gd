@tool
@icon("../icons/hiding_place.svg")
class_name MindstackHidingPlace
extends MindstackEntity
## A [MindstackEntity] in which one can hide, and which guards search: a cupboard, a curtain or a dark corner.
##
## It has the tag [code]HidingPlace[/code]. Put it within 1.5 metres of the navigation mesh.

## Someone has hidden here.
signal entered(entity: MindstackEntity)
## That one has come out, or has been found.
signal left(entity: MindstackEntity)
## An agent has looked inside. [param found] is whom it found, or [code]null[/code].
signal inspected(by: MindstackAgent, found: MindstackEntity)

## Who hides here, or [code]null[/code].
var occupant: MindstackEntity:
	get:
		return _occupant if is_instance_valid(_occupant) else null

var _occupant: MindstackEntity


## Hides an entity here, so that nobody sees it. Moving its node in and out is up to the game. Returns
## [code]false[/code] if the place is taken, or the entity already hides.
func enter(entity: MindstackEntity) -> bool:
	if not _can_call() or entity == null or occupant != null or entity.hiding_place != null:
		return false
	_hold(entity)
	entered.emit(entity)
	return true


## Brings out whoever hides here.
func leave() -> void:
	var entity := occupant
	if entity != null:
		_release()
		left.emit(entity)


## What the default host does for the task [code]inspect[/code]. Whoever is found becomes the agent's enemy.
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
