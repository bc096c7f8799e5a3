# The fountain, as near as Godot 3's CPUParticles2D can make it. LIVE and INSTANCES are read from the environment.
extends Reference


static func add_to(parent: Node) -> Array:
	var instances := int(OS.get_environment("INSTANCES"))
	var colors := Gradient.new()
	colors.offsets = PoolRealArray([0, 0.5, 1])
	colors.colors = PoolColorArray([Color(1, 1, 0.5, 1), Color(1, 0.5, 0, 0.8), Color(0.5, 0, 0, 0)])
	var sizes := Curve.new()
	for point in [Vector2(0, 0.25), Vector2(0.5, 1), Vector2(1, 0.125)]:
		sizes.add_point(point)

	var nodes := []
	for _i in instances:
		var node := CPUParticles2D.new()
		node.amount = int(OS.get_environment("LIVE")) / instances
		# A slot is reborn as it dies, so random lives would raise the birth rate.
		node.lifetime = 1.5
		node.spread = 180
		node.initial_velocity = 250
		node.initial_velocity_random = 0.8
		node.gravity = Vector2(0, 200)
		node.damping = 50
		node.angle = 360
		node.angle_random = 1
		node.angular_velocity = 172
		node.angular_velocity_random = 1
		node.color_ramp = colors
		node.scale_amount_curve = sizes
		parent.add_child(node)
		nodes.append(node)
	return nodes
