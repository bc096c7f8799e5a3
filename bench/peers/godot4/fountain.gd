# The fountain, as near as Godot 4's CPUParticles2D can make it. LIVE and INSTANCES are read from the environment.
extends RefCounted


static func add_to(parent: Node) -> Array[CPUParticles2D]:
	var instances := int(OS.get_environment("INSTANCES"))
	var colors := Gradient.new()
	colors.offsets = [0, 0.5, 1]
	colors.colors = [Color(1, 1, 0.5, 1), Color(1, 0.5, 0, 0.8), Color(0.5, 0, 0, 0)]
	var sizes := Curve.new()
	for point: Vector2 in [Vector2(0, 0.25), Vector2(0.5, 1), Vector2(1, 0.125)]:
		sizes.add_point(point)

	var nodes: Array[CPUParticles2D] = []
	for _i in instances:
		var node := CPUParticles2D.new()
		node.amount = int(OS.get_environment("LIVE")) / instances
		# A slot is reborn as it dies, so random lives would raise the birth rate.
		node.lifetime = 1.5
		node.spread = 180
		node.initial_velocity_min = 50
		node.initial_velocity_max = 250
		node.gravity = Vector2(0, 200)
		node.damping_min = 50
		node.damping_max = 50
		node.angle_max = 360
		node.angular_velocity_min = -172
		node.angular_velocity_max = 172
		node.color_ramp = colors
		node.scale_amount_curve = sizes
		parent.add_child(node)
		nodes.append(node)
	return nodes
