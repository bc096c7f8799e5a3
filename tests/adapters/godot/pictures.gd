extends "suite.gd"
## Saves a picture of each case in cases.json, for the Canvas to be compared with.


func test_pictures() -> void:
	var views := []
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		var view := add(SubViewport.new(), {size = Vector2i(128, 128), transparent_bg = true})
		if case.background:
			view.transparent_bg = false
			add(ColorRect.new(), {size = view.size, color = case.background}, add(CanvasLayer.new(), {layer = -1}, view))
		add(Camera2D.new(), {zoom = Vector2.ONE * case.zoom}, view)
		var effect := load(case.effect) if case.effect.ends_with(".toml") else MotesEffect.builtin(case.effect)
		add(MotesParticles2D.new(), {effect = effect, use_fixed_seed = true, seed = 7}, view)
		views.append(view)
	await frames(19)
	for view: SubViewport in views:
		view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await frames(1)
	for i in views.size():
		views[i].get_texture().get_image().save_png("res://pictures/%d.png" % i)
