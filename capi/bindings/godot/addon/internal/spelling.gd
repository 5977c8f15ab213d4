@tool
extends RefCounted
## Warns of a name from the game that no definition mentions, but that is close to one that a definition does. The World
## accepts any message, value, tag or faction, so a typo would otherwise do nothing, silently.
##
## Each name is judged once, at the start of the next frame. After that, using it costs one look in a dictionary. An
## exported game judges nothing.

enum Kind { MESSAGE, TASK, COMMAND, VALUE, TAG, FACTION }

const _Defaults := preload("default_tasks.gd")
const SECTIONS: PackedStringArray = [
	"machines", "brains", "packs", "flows", "trees", "ladders", "archetypes", "stimuli", "factions"
]
## For each kind, finds the names that may have been meant in the definitions' JSON. Its group holds one or more.
const PATTERNS: PackedStringArray = [
	r"\b([A-Z][A-Z0-9_]+)\b",
	r'(?:"task":\s*"|Task:\s+)\w+\s+(\w+)',
	r'"name":\s*"\w+"|"([a-z]\w*)(?::[^"]*)?"(?!\s*:)',
	r'(?|values":\s*\{([^}]*)\}|Value:\s+(\w+))',
	r'(?|tags":\s*\[([^\]]*)\]|(?:Tag:\s+|findNearest:\s+|\btag\.)(\w+))',
	r'(?|"faction":\s*"(\w+)"|"factions/(\w+)")',
]
const MOST_EDITS := 3

## Whether any name waits for [method warn].
var has_news := false

## For each kind, the names that the game has used.
var _noted: Array[Dictionary] = [{}, {}, {}, {}, {}, {}]
var _waiting: Array[Array] = []
var _json := ""
var _sources := ""
## The actions of waypoints, which are tasks that no definition names.
var _actions: Dictionary[StringName, bool] = {}


## Call this when the runtime has linked its definitions. The scripts are the world's, which may handle any name.
func read(runtime: MindstackRuntime, scripts: Array) -> void:
	if OS.has_feature("template"):
		return
	var parts := PackedStringArray()
	for section in SECTIONS:
		for name: String in runtime.names(section):
			parts.append('"%s/%s": %s' % [section, name, runtime.to_json(section, name)])
	_json = "\n".join(parts)
	_sources = ""
	for script: Script in scripts:
		while script != null and script not in [MindstackState, MindstackTask, MindstackInput]:
			_sources += script.source_code + "\n"
			script = script.get_base_script()


func add_action(action: StringName) -> void:
	_actions[action] = true


func note(kind: int, name: StringName) -> void:
	if not _noted[kind].has(name):
		_noted[kind][name] = true
		_waiting.append([kind, name])
		has_news = true


func note_handlers(tasks: Dictionary, commands: Dictionary) -> void:
	for name: StringName in tasks:
		note(Kind.TASK, name)
	for name: StringName in commands:
		note(Kind.COMMAND, name)


## Judges the names that have been noted since the last call.
func warn() -> void:
	for row in _waiting:
		var kind: int = row[0]
		var name: String = row[1]
		var meant := "" if _json.is_empty() or _is_mentioned(name) else _find_meant(kind, name)
		if not meant.is_empty():
			var word := (Kind.find_key(kind) as String).to_lower()
			push_warning("Mindstack: no definition mentions the %s '%s'; did you mean '%s'?" % [word, name, meant])
	_waiting.clear()
	has_news = false


func _is_mentioned(name: String) -> bool:
	# Only a plain word can be looked for, so any other name is taken on trust.
	if not name.is_valid_ascii_identifier():
		return true
	var word := RegEx.create_from_string(r"\b%s\b" % name)
	return word.search(_json) != null or word.search(_sources) != null


func _names_of(kind: int) -> Dictionary[String, bool]:
	var names: Dictionary[String, bool] = {}
	var word := RegEx.create_from_string(r"[A-Za-z_]\w*")
	for found in RegEx.create_from_string(PATTERNS[kind]).search_all(_json):
		for name in word.search_all(found.get_string(1)):
			names[name.get_string()] = true
	if kind == Kind.TASK:
		for name: String in _Defaults.MOVES.keys() + _Defaults.DURATIONS.keys() + _actions.keys():
			names[name] = true
	return names


func _find_meant(kind: int, name: String) -> String:
	var names := _names_of(kind)
	if names.has(name):
		return ""
	# A game may well have values, tags and factions of its own, so those must be nearer to count as typos.
	var fewest := (1 if kind in [Kind.VALUE, Kind.TAG, Kind.FACTION] else MOST_EDITS) + 1
	var meant := ""
	var wrong := name.to_lower()
	for known in names:
		var right := known.to_lower()
		# A typo seldom changes the first letter, and names such as team1 and team2 differ on purpose.
		if wrong[0] != right[0] or (wrong != right and wrong.rstrip("0123456789_") == right.rstrip("0123456789_")):
			continue
		var edits := _count_edits(wrong, right)
		if edits < fewest and 3 * edits < maxi(wrong.length(), right.length()):
			fewest = edits
			meant = known
	return meant


# Adding, removing or changing a letter is one edit, and so is swapping two neighbours.
static func _count_edits(from: String, to: String) -> int:
	var older := PackedInt32Array()
	var old := PackedInt32Array(range(to.length() + 1))
	for i in from.length():
		var row := PackedInt32Array([i + 1])
		for j in to.length():
			var edits := mini(mini(old[j + 1], row[j]) + 1, old[j] + int(from[i] != to[j]))
			if i > 0 and j > 0 and from[i] == to[j - 1] and from[i - 1] == to[j]:
				edits = mini(edits, older[j - 1] + 1)
			row.append(edits)
		older = old
		old = row
	return old[-1]
