extends Node
# The base of every test. pytest fails a test whose output has an error or a warning that it did not expect.

var _checks = 0
var _failures = 0


func has_passed():
	return _checks > 0 and _failures == 0


func check(condition, what = ""):
	_checks += 1
	if not condition:
		_failures += 1
		var caller = get_stack().filter(func(frame): return frame.source != "res://test.gd")
		print("CHECK FAILED: ", what, " at ", caller.slice(0, 1))
	return condition


func check_equal(actual, expected):
	return check(actual == expected, "%s is not %s" % [actual, expected])


func check_near(actual, expected, tolerance):
	var gap = absf(actual - expected) if actual is float else actual.distance_to(expected)
	return check(gap <= tolerance, "%s is not within %s of %s" % [actual, tolerance, expected])


# At least one error or warning with this text must be printed, and any number may be.
func expect(text):
	print("EXPECT ", text)


func frames(count):
	for frame in count:
		await get_tree().physics_frame


func seconds(time):
	await frames(roundi(time * Engine.physics_ticks_per_second))


# Checks that the condition comes true within so many seconds of the game.
func until(condition, time = 10.0, what = "the wait timed out"):
	for frame in roundi(time * Engine.physics_ticks_per_second):
		if condition.call():
			break
		await get_tree().physics_frame
	return check(condition.call(), what)


# Gives an array to which the signal's arguments are added each time.
func record(source):
	var calls = []
	source.connect(func(...arguments): calls.append(arguments))
	return calls
