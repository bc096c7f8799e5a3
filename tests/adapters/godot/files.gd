extends "suite.gd"
## Effect files as resources. The lines that Godot prints for broken ones are checked from outside.

const LASTING := "[[emitter]]\nname = 'it'\nrate = %d\nlife = 99\n"


## Files are looked at by the clock on the wall.
func until_reloaded() -> void:
	OS.delay_msec(300)
	await frames(2)


func test_a_file_reloads_in_place_and_a_broken_one_keeps_the_last_good_version() -> void:
	write("res://live.toml", LASTING % 60)
	var node: MotesParticles2D = add(MotesParticles2D.new(), {effect = load("res://live.toml")})
	await frames(30)
	write("res://live.toml", LASTING % 0 + "speed = 3")
	await until_reloaded()
	await frames(30)
	check_near(node.get_particle_count(), 31, 2, "the old particles stay, and no more come")
	write("res://live.toml", LASTING % 600)
	await until_reloaded()
	write("res://live.toml", LASTING % 0 + "sped = 3")
	await until_reloaded()
	check("live.toml:5:1" in node.effect.get_errors(), node.effect.get_errors())
	var before := node.get_particle_count()
	await frames(10)
	check_near(node.get_particle_count() - before, 100, 1)


func test_a_file_that_starts_broken_plays_once_it_is_mended() -> void:
	write("res://mended.toml", "[[emitter]\n")
	var node: MotesParticles2D = add(MotesParticles2D.new(), {effect = load("res://mended.toml")})
	MotesParticles2D.spawn(MotesEffect.builtin("torhc"), scene, Vector2())
	await frames(5)
	write("res://mended.toml", LASTING % 60)
	await until_reloaded()
	check(node.get_particle_count() > 0 and node.effect.get_errors() == "" and scene.get_child_count() == 1)


func test_images_and_includes_reload() -> void:
	var mask := Image.create_empty(9, 9, false, Image.FORMAT_RGBA8)
	mask.fill_rect(Rect2i(0, 0, 3, 2), Color.WHITE)
	mask.save_png("res://effects/mask é.png")
	var part := "[[emitter]]\nbursts = [{ count = %d, per_pixel = true }]\nlife = 99\nshape = { type = 'mask', image = 'res://effects/mask é.png' }"
	write("res://part.toml", part % 1)
	write("res://effects/whole.toml", "[[include]]\neffect = '../part.toml'")
	var node: MotesParticles2D = add(MotesParticles2D.new(), {effect = load("res://effects/whole.toml")})
	check(Array(ResourceLoader.get_dependencies("res://effects/whole.toml")) == ["res://effects/mask é.png", "res://part.toml"])
	for step: Array in [[6, func(): pass], [12, write.bind("res://part.toml", part % 2)], [40, func(): mask.fill_rect(Rect2i(0, 0, 5, 4), Color.WHITE)]]:
		step[1].call()
		mask.save_png("res://effects/mask é.png")
		await until_reloaded()
		node.restart()
		await frames(3)
		check_near(node.get_particle_count(), step[0], 0)


func test_an_edited_source_is_saved_to_its_file_and_an_unedited_one_is_left() -> void:
	write("res://saved.toml", LASTING % 1)
	var effect: MotesEffect = load("res://saved.toml")
	write("res://saved.toml", LASTING % 2)
	check(ResourceSaver.save(effect) == OK and FileAccess.get_file_as_string("res://saved.toml") == LASTING % 2)
	effect.source = LASTING % 3 + "# é"
	check(effect.duplicate().source == effect.source)
	check(ResourceSaver.save(effect) == OK and FileAccess.get_file_as_string("res://saved.toml") == effect.source)
	var copy := MotesEffect.builtin("torch")
	check(ResourceSaver.save(copy, "res://torch.toml") == OK and load("res://torch.toml").source == copy.source)


func test_files_load_on_threads() -> void:
	var paths := range(8).map(func(i): return "res://thread_%d.toml" % i)
	for path: String in paths:
		write(path, FileAccess.get_file_as_string("res://effects/gems.toml").replace("gem.png", "effects/gem.png"))
		ResourceLoader.load_threaded_request(path)
	for path: String in paths:
		var effect: MotesEffect = ResourceLoader.load_threaded_get(path)
		check(effect.get_errors() == "" and effect.file == path)
	await until_reloaded() # Godot's workers let go of their tasks a moment later.
