extends Logger
## GDScript has no exceptions: a script that fails prints an error, and returns. This hears of it, so that it can
## become a fault of one agent. Compare [member count] before a call and after it.

var count := 0
var latest := ""


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count += 1
		latest = "%s:%d: %s" % [file, line, code if rationale.is_empty() else rationale]
