<?xml version="1.0" encoding="UTF-8" ?>
<class name="MotesParticles2D" inherits="Node2D">
	<brief_description>Plays a motes effect.</brief_description>
	<description>
		Plays a [MotesEffect] from the moment that it enters the tree. It goes on while it is hidden or off screen. In the editor, an effect that ends is played again and again.
		Each parameter of the effect is a property, such as [code]params/heat[/code], which an [AnimationPlayer] or a [Tween] can drive.
		With [member CanvasItem.y_sort_enabled], each particle takes its own place among the y-sorted nodes around it. Otherwise the whole effect is at the node's position.
		All nodes are stepped together, just before Godot draws. What a script asks for happens then, and signals come at the start of the next frame.
	</description>
	<methods>
		<method name="blast" qualifiers="static">
			<return type="void" />
			<param index="0" name="position" type="Vector2" />
			<param index="1" name="radius" type="float" />
			<param index="2" name="speed" type="float" />
			<param index="3" name="velocity" type="Vector2" default="Vector2(0, 0)" />
			<description>Pushes the particles near a global position, for all nodes. A particle at the centre gains [param speed] away from it and [param velocity] besides, and one at the edge gains nothing.</description>
		</method>
		<method name="clear">
			<return type="void" />
			<description>Removes all its particles and turns [member emitting] off. It does not emit [signal finished].</description>
		</method>
		<method name="emit_particle">
			<return type="void" />
			<param index="0" name="emitter" type="String" />
			<param index="1" name="particle" type="Dictionary" default="{}" />
			<description>Adds one particle to the emitter of that name. The dictionary may give its [code]position[/code] and [code]velocity[/code], which are global unless [member local_coords] is on, and its [code]life[/code], [code]size[/code], [code]rotation[/code] and [code]tint[/code]. The effect must be playing: see [member keep_alive].</description>
		</method>
		<method name="get_param">
			<return type="Variant" />
			<param index="0" name="name" type="String" />
			<description>Returns the value of a parameter, or [code]null[/code] if there is none of that name.</description>
		</method>
		<method name="get_particle_count">
			<return type="int" />
			<description>Returns how many of its particles are alive.</description>
		</method>
		<method name="get_particle_count_in">
			<return type="int" />
			<param index="0" name="area" type="Rect2" />
			<param index="1" name="emitter" type="String" default="&quot;&quot;" />
			<description>Returns how many of its particles are in a global rectangle: of all its emitters, or of the one with that name.</description>
		</method>
		<method name="play">
			<return type="void" />
			<description>Plays the effect once more, on top of whatever is still playing. Use it for a gun's flash.</description>
		</method>
		<method name="refresh_colliders">
			<return type="void" />
			<description>Has the next step read all the [member colliders] again. In a large level, a changed tile or a new shape can otherwise take some frames to be noticed.</description>
		</method>
		<method name="reset_collider_motion" qualifiers="static">
			<return type="void" />
			<param index="0" name="node" type="Node" />
			<description>Call this when you teleport a body, a [TileMapLayer] or a whole level. The colliders at and below [param node] then jump to their new place, and do not sweep up the particles on the way. While physics interpolation is on, [method Node.reset_physics_interpolation] does the same.</description>
		</method>
		<method name="restart">
			<return type="void" />
			<description>Removes all its particles, and plays the effect from the start.</description>
		</method>
		<method name="seek">
			<return type="void" />
			<param index="0" name="seconds" type="float" />
			<description>Puts the effect as it would be that long after it was played.</description>
		</method>
		<method name="set_param">
			<return type="void" />
			<param index="0" name="name" type="String" />
			<param index="1" name="value" type="Variant" />
			<description>Sets a parameter to a number, a [Vector2] or a [Color]. With [code]null[/code] it goes back to the effect's default. Angles are in degrees, as in the effect's file.</description>
		</method>
		<method name="set_quality" qualifiers="static">
			<return type="void" />
			<param index="0" name="share" type="float" />
			<description>Sets the share of particles that are born, from 0 to 1, for all nodes.</description>
		</method>
		<method name="set_wind" qualifiers="static">
			<return type="void" />
			<param index="0" name="velocity" type="Vector2" />
			<description>Sets the wind for all nodes, in pixels a second. It moves the emitters that have a [code]wind[/code].</description>
		</method>
		<method name="shatter">
			<return type="void" />
			<param index="0" name="emitter" type="String" />
			<param index="1" name="image" type="Image" />
			<description>Breaks up a picture that is centred on the node: each pixel that is not transparent becomes a particle of its colour. The effect must be playing: see [member keep_alive].</description>
		</method>
		<method name="spawn" qualifiers="static">
			<return type="MotesParticles2D" />
			<param index="0" name="effect" type="MotesEffect" />
			<param index="1" name="parent" type="Node" />
			<param index="2" name="at" type="Vector2" />
			<param index="3" name="params" type="Dictionary" default="{}" />
			<description>Plays an effect at a global position, in a new child of [param parent] that frees itself when it finishes. You can still turn or scale the node that this returns, or give it [member colliders]. While [param parent] is losing a child, as in that child's [code]_exit_tree[/code], Godot prints an error, and the node is added a frame later.</description>
		</method>
		<method name="teleport">
			<return type="void" />
			<param index="0" name="to" type="Vector2" />
			<description>Jumps to a global position. After any other move, births are spread along the way.</description>
		</method>
	</methods>
	<members>
		<member name="colliders" type="Array" setter="set_colliders" getter="get_colliders" default="[]">Paths of the nodes that particles can hit, or the nodes themselves, though only paths are saved or duplicated. Each stands for every [TileMapLayer], [CollisionShape2D] and [CollisionPolygon2D] at or below it, except those of an [Area2D] further down. Only emitters that have [code]collision[/code] hit anything, and their [code]collision.mask[/code] is matched with the first 16 collision layers. Those that move or turn push and carry particles; see [method reset_collider_motion].</member>
		<member name="effect" type="MotesEffect" setter="set_effect" getter="get_effect">What it plays. Drop a [code].toml[/code] file here, or make a new [MotesEffect] and pick a built-in one.</member>
		<member name="emitting" type="bool" setter="set_emitting" getter="get_emitting" default="true">Turning this on plays the effect. Turning it off ends the births, and lets the particles live out their lives. It turns itself off when the effect finishes.</member>
		<member name="free_when_finished" type="bool" setter="set_free_when_finished" getter="get_free_when_finished" default="false">If this is on, the node frees itself after [signal finished] or [method clear].</member>
		<member name="keep_alive" type="bool" setter="set_keep_alive" getter="get_keep_alive" default="false">If this is on when the effect is played, it does not finish until [member emitting] is turned off. That is for [method emit_particle] and [method shatter].</member>
		<member name="local_coords" type="bool" setter="set_local_coords" getter="get_local_coords" default="false">If this is on, the whole effect is drawn in the node's coordinates, as a sprite is: its particles and its gravity move, turn, stretch and skew with the node. If it is off, particles stay where they were born, unless their emitter has [code]space = "local"[/code], and an uneven scale counts as an even one of the same area.</member>
		<member name="materials" type="Dictionary" setter="set_materials" getter="get_materials" default="{}">A [Material] for each name that an emitter gives as its [code]material[/code]. The shader gets the emitter's four values as [code]CUSTOM0[/code], and chooses the blend mode.</member>
		<member name="seed" type="int" setter="set_seed" getter="get_seed" default="0">With [member use_fixed_seed], this chooses the effect's random numbers.</member>
		<member name="snap_to_pixels" type="bool" setter="set_snap_to_pixels" getter="get_snap_to_pixels" default="true">Keeps squares and hard-edged sprites on whole pixels of the canvas, in step with a tile map. Turn it off for smooth motion under a camera that is zoomed in.</member>
		<member name="speed_scale" type="float" setter="set_speed_scale" getter="get_speed_scale" default="1.0">How fast its time runs, from 0 to 100. [member Engine.time_scale] applies as well.</member>
		<member name="use_fixed_seed" type="bool" setter="set_use_fixed_seed" getter="get_use_fixed_seed" default="false">If this is on, the effect looks the same each time that it is played.</member>
	</members>
	<signals>
		<signal name="finished">
			<description>Emitted when no birth is still to come and the last particle has gone.</description>
		</signal>
		<signal name="particle_arrived">
			<param index="0" name="position" type="Vector2" />
			<param index="1" name="velocity" type="Vector2" />
			<param index="2" name="emitter" type="String" />
			<description>Emitted when a particle reaches its target, if its emitter has [code]events.arrival = true[/code]. The position is global.</description>
		</signal>
		<signal name="particle_died">
			<param index="0" name="position" type="Vector2" />
			<param index="1" name="velocity" type="Vector2" />
			<param index="2" name="emitter" type="String" />
			<description>Emitted when a particle's life ends, if its emitter has [code]events.death = true[/code]. The position is global.</description>
		</signal>
		<signal name="particle_hit">
			<param index="0" name="position" type="Vector2" />
			<param index="1" name="normal" type="Vector2" />
			<param index="2" name="velocity" type="Vector2" />
			<param index="3" name="collider" type="Node" />
			<param index="4" name="emitter" type="String" />
			<description>Emitted when a particle strikes something. The position is global, and the velocity is from just before the hit. [param collider] is the body or the [TileMapLayer], or [code]null[/code] for the effect's own floor.</description>
		</signal>
	</signals>
</class>
