class_name Curtain
extends ColorRect
## Covers the game while it is paused, won or lost.

@onready var _title: Label = $Lines/Title
@onready var _detail: Label = $Lines/Detail
@onready var _keys: Label = $Lines/Keys


func show_phase(phase: Heist.Phase, heist: Heist) -> void:
	visible = phase != Heist.Phase.PLAYING
	_keys.text = "[R]  Start again        [F9]  Load the quick save"
	match phase:
		Heist.Phase.PAUSED:
			_title.text = "Paused"
			_detail.text = "Keep to the dark, and crouch to move in silence. Guards notice open doors and dead lamps."
			_keys.text = "[Esc]  Go on        " + _keys.text
		Heist.Phase.WON:
			var verdict := "But they know your face." if heist.was_spotted else "Nobody saw your face."
			_title.text = "The crown is yours"
			_detail.text = "In and out in %d seconds. %s" % [heist.world.get_time(), verdict]
		Heist.Phase.LOST:
			_title.text = "Caught"
			_detail.text = "You can outrun them. Then sneak well away, for they search the nearest wardrobes first."
