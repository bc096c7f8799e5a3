<?xml version="1.0" encoding="UTF-8" ?>
<class name="MotesEffect" inherits="Resource">
	<brief_description>A motes effect, for a [MotesParticles2D] to play.</brief_description>
	<description>
		Any effect file in the project loads as one of these, with the images and effects that it names. In the editor, and in a game that is run from it, the effect changes in place when one of those files is saved. If the file is then broken, the error is printed with its line, and the last good version goes on playing.
		A new one can instead be a built-in effect, chosen with [member builtin_name], or text that is kept in the scene, as its [member source].
	</description>
	<methods>
		<method name="builtin" qualifiers="static">
			<return type="MotesEffect" />
			<param index="0" name="name" type="String" />
			<description>Makes the built-in effect of that name, such as [code]"torch"[/code]. Each is compiled only once.</description>
		</method>
		<method name="builtin_names" qualifiers="static">
			<return type="PackedStringArray" />
			<description>Returns the names of the built-in effects.</description>
		</method>
		<method name="get_errors">
			<return type="String" />
			<description>Returns what was wrong at the latest load, a line for each fault. It is empty if the load succeeded.</description>
		</method>
	</methods>
	<members>
		<member name="builtin_name" type="String" setter="set_builtin_name" getter="get_builtin_name" default="&quot;&quot;">The built-in effect that this is. Editing its [member source] makes it an effect of your own, and clears the name.</member>
		<member name="file" type="String" setter="set_file" getter="get_file" default="&quot;&quot;">The effect file that it is read from. The names of images are relative to that file's folder or, without a file, to the project's.</member>
		<member name="source" type="String" setter="set_source" getter="get_source" default="&quot;&quot;">The text of the effect. A change takes effect at once. It is saved to the effect's file if it has one, and otherwise in the scene.</member>
	</members>
</class>
