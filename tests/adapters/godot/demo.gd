extends "suite.gd"
## Plays the example, and saves a picture where the last argument says.


func test_the_example() -> void:
	var main: Node = add(load("res://main.tscn").instantiate())
	await frames(200)
	main.blow_up(Vector2(180, 136))
	await frames(14)
	check(main._hits > 20 and main.get_node("Gems").get_param("direction") > 260)
	for node: MotesParticles2D in main.find_children("*", "MotesParticles2D", true, false):
		check(node.get_particle_count() > 0, node.name)
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
