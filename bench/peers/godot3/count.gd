# Prints how many particles are alive. Godot does not say, so each is drawn as one faint pixel and the light is added up.
extends SceneTree

const Fountain := preload("fountain.gd")
const SIDE := 2048
const LIGHT := 8 # Of 255.
const FULL := 100 # The frame by which the fountain has filled up.

var view := Viewport.new()
var frame := 0


func start() -> void:
	VisualServer.set_default_clear_color(Color.black)
	view.size = Vector2(SIDE, SIDE)
	view.usage = Viewport.USAGE_2D
	view.hdr = false
	view.render_target_update_mode = Viewport.UPDATE_DISABLED
	root.add_child(view)
	var adding := CanvasItemMaterial.new()
	adding.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	for node in Fountain.add_to(view):
		node.position = view.size / 2
		node.emission_shape = CPUParticles2D.EMISSION_SHAPE_RECTANGLE
		node.emission_rect_extents = view.size / 4
		node.material = adding
		node.color_ramp = null
		node.scale_amount_curve = null
		node.color = Color(LIGHT / 255.0, 0, 0)


func _idle(_delta: float) -> bool:
	frame += 1
	if frame == 1:
		start()
	elif frame == FULL:
		view.render_target_update_mode = Viewport.UPDATE_ONCE
	elif frame == FULL + 2:
		var picture := view.get_texture().get_data()
		picture.convert(Image.FORMAT_R8)
		var total := 0
		for level in picture.get_data():
			total += level
		print("RESULT ", total / LIGHT)
		quit()
	return false
