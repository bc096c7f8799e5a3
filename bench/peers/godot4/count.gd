# Prints how many particles are alive. Godot does not say, so each is drawn as one faint pixel and the light is added up.
extends SceneTree

const Fountain := preload("fountain.gd")
const SIDE := 2048
const LIGHT := 8 # Of 255.
const FULL := 100 # The frame by which the fountain has filled up.

var view := SubViewport.new()
var frame := 0


func start() -> void:
	view.size = Vector2i(SIDE, SIDE)
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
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


func _process(_delta: float) -> bool:
	frame += 1
	if frame == 1:
		start()
	elif frame == FULL:
		view.render_target_update_mode = SubViewport.UPDATE_ONCE
	elif frame == FULL + 2:
		var picture := view.get_texture().get_image()
		picture.convert(Image.FORMAT_R8)
		var total := 0
		for level in picture.get_data():
			total += level
		print("RESULT ", total / LIGHT)
		return true
	return false
