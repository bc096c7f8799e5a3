extends SceneTree
## Saves pictures of the scenes that job.json lists, as SCENE_TICK_RUN.rgb. A viewport is tiny between its pictures,
## but is still drawn, since a GPU node stands still unless it is.


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	RenderingServer.set_default_clear_color(Color(job.background))
	for type: String in ["CPUParticles2D", "GPUParticles2D", "ParticleProcessMaterial"]:
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				print("PROPERTY ", type, " ", property.name)
	seed(1)
	await RenderingServer.frame_post_draw
	for index: int in job.scenes.size():
		await photograph(index, job.scenes[index], job.runs)
	quit()


func photograph(index: int, scene: Dictionary, runs: int) -> void:
	var views: Array[SubViewport] = []
	for _run in runs:
		var view := SubViewport.new()
		view.disable_3d = true
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		var instance: Node = load(scene.path).instantiate()
		instance.set("position", Vector2())
		view.add_child(instance)
		root.add_child(view)
		views.append(view)
	for tick in range(1, scene.ticks.max() + 1):
		var is_wanted: bool = float(tick) in scene.ticks
		for view in views:
			view.size = Vector2i.ONE * int(scene.side if is_wanted else 4)
			view.global_canvas_transform = Transform2D(0, view.size / 2.0)
		await RenderingServer.frame_post_draw
		for run in runs if is_wanted else 0:
			var picture := views[run].get_texture().get_image()
			picture.convert(Image.FORMAT_RGB8)
			FileAccess.open("res://%d_%d_%d.rgb" % [index, tick, run], FileAccess.WRITE).store_buffer(picture.get_data())
	for view in views:
		view.free()
