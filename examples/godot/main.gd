extends Node2D
## Click for an explosion, which takes the tiles around it. The arrow keys move the camera.

var _hits := 0

@onready var _camera: Camera2D = $Camera2D
@onready var _tiles: TileMapLayer = $Level/Tiles
@onready var _label: Label = $Hud/Label


func _process(delta: float) -> void:
	_camera.position += Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * 200.0 * delta
	_label.text = "Click to blow a hole. The arrows move the camera. Gems have bounced %d times." % _hits


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		blow_up(get_global_mouse_position())


func blow_up(place: Vector2) -> void:
	var blast := MotesParticles2D.spawn(MotesEffect.builtin("explosion"), self, place)
	blast.scale = Vector2(0.5, 0.5)
	var cell := _tiles.local_to_map(_tiles.to_local(place))
	_tiles.erase_cell(cell)
	for neighbor in _tiles.get_surrounding_cells(cell):
		_tiles.erase_cell(neighbor)


func _on_gems_particle_hit(
	_position: Vector2, _normal: Vector2, _velocity: Vector2, _collider: Node, _emitter: String
) -> void:
	_hits += 1
