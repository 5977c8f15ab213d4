extends "res://player.gd"
# The second test runs in a new process, on what the first has saved.


func test_save_in_combat():
	await start()
	await sneak_to(Vector3(-9, 0, 9))
	await use("Open the door")
	await click(Vector3(-11, 0, 11))
	await walk_to(Vector3(-3, 0, 9.6))
	await until(func(): return thief.health == 4, 15)
	check_equal(resident("Porter").agent.state, &"Combat")
	await press("quick_save")
	check_equal([hud("Notice").text, thief.health], ["Saved", 4])


func test_go_on_from_the_save():
	await start()
	var porter = resident("Porter").agent
	check_equal(porter.state, &"Idle")
	await press("quick_load")
	check_equal([porter.state, porter.enemy], [&"Combat", thief.agent])
	check_equal([thief.health, thief.hands.pebbles], [4, 5])
	check_near(thief.position, Vector3(-3, 0, 9.6), 0.7)
	check(main.get_node("Manor/GroundFloor/Doors/KitchenDoor/Ajar").is_amiss, "the door is still open")
	var blows = record(thief.agent.struck)
	await until(func(): return [porter] in blows, 5)
	check(thief.health < 4)
