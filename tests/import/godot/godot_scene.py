"""Reads Godot's text scenes and resources, sharing no code with the importer."""
import collections
import pathlib
import re
import shutil
import tempfile

EMITTER_TYPES = ("CPUParticles2D", "Particles2D", "GPUParticles2D")
PLACEMENT = ("position", "rotation", "scale", "modulate", "z_index")
PARTICLE_RESOURCES = ("Curve", "Gradient", "Image", "AtlasTexture", "CanvasItemMaterial", "Particle")  # Or more.
IMAGES = (".png", ".svg", ".webp")

TOKEN = re.compile(r"""(?:\s|;.*)*(
    \w+\([-+.,\s\de]*\)         # a vector or a flat array, whole, because some are very long
    | [&^]?"(?:[^"\\]|\\.)*"
    | [-+./\w]+
    | \S | \Z)""", re.VERBOSE)
WORDS = {"true": True, "false": False, "null": None}

Reference = collections.namedtuple("Reference", "tag id")
REFERENCE_TAGS = {"SubResource": "sub_resource", "ExtResource": "ext_resource"}


class Section(dict):
    """The properties under one `[tag attribute=value]` line. `sources` has each one's text, and `header` the line's."""

    def __init__(self, tag, attributes, header):
        super().__init__()
        self.tag, self.attributes, self.header = tag, attributes, header
        self.type = attributes.get("type")
        self.sources = {}


class Parser:
    def __init__(self, text):
        self.text, self.matches = text, TOKEN.finditer(text)
        self.next, self.end = next(self.matches), 0

    def take(self):
        token, self.end = self.next[1], self.next.end()
        assert token, "the file ends too soon"
        self.next = next(self.matches)
        return token

    def accept(self, token):
        return self.next[1] == token and bool(self.take())

    def values_until(self, closer):
        values = []
        while not self.accept(closer):
            if not (self.accept(",") or self.accept(":")):
                values.append(self.value())
        return values

    def value(self):
        token = self.take()
        if token.endswith('"'):
            return token[token.index('"') + 1:-1]
        if token == "[":
            return self.values_until("]")
        if token == "{":
            items = self.values_until("}")
            return dict(zip(items[::2], items[1::2]))
        if token.endswith(")"):
            token, numbers = token[:-1].split("(")
            arguments = [float(number) for number in numbers.replace(",", " ").split()]
        elif self.accept("("):
            arguments = self.values_until(")")
        else:
            return WORDS[token] if token in WORDS else float(token)
        return Reference(REFERENCE_TAGS[token], *arguments) if token in REFERENCE_TAGS else arguments

    def assignment(self):
        start, key = self.next.start(1), self.take().strip('"')
        self.accept("=")
        return key, self.value(), self.text[start:self.end]

    def sections(self):
        sections = []
        while self.next[1]:
            start = self.next.start(1)
            if self.accept("["):
                tag, attributes = self.take(), {}
                while not self.accept("]"):
                    key, attributes[key], _ = self.assignment()
                sections.append(Section(tag, attributes, self.text[start:self.end]))
            else:
                key, sections[-1][key], sections[-1].sources[key] = self.assignment()
        return sections


class File:
    """A .tscn or .tres file. Its references are replaced by a Section, a File, an image's path, or None if missing."""

    def __init__(self, path):
        self.project = next(folder for folder in path.parents if (folder / "project.godot").is_file())
        self.sections = Parser(path.read_text(encoding="utf-8")).sections()
        self.version = 3 if self.sections[0].attributes["format"] == 2 else 4
        self.resources = {}
        for section in self.sections:
            section.update({key: self.resources[value] for key, value in section.items()
                            if isinstance(value, Reference)})
            if section.tag in REFERENCE_TAGS.values():
                resource = section if section.tag == "sub_resource" else self.load(section)
                self.resources[Reference(section.tag, section.attributes["id"])] = resource

    def locate(self, section):
        return self.project / section.attributes["path"].removeprefix("res://")

    def load(self, section):
        path = self.locate(section)
        if not path.is_file():
            return None
        if path.suffix == ".tres":
            return File(path).sections[-1]
        return File(path) if path.suffix == ".tscn" else path

    def nodes(self):
        """Each node's Section by its path, a tuple of names below the root. Instances are unfolded."""
        nodes = {}
        for section in (section for section in self.sections if section.tag == "node"):
            name, parent = section.attributes["name"], section.attributes.get("parent")
            path = () if parent is None else (*(part for part in parent.split("/") if part != "."), name)
            if instance := self.resources.get(section.attributes.get("instance")):
                nodes.update({path + inner: node for inner, node in instance.nodes().items()})
            merged = Section("node", {**(nodes[path].attributes if path in nodes else {}), **section.attributes}, "")
            merged.update({**nodes.get(path, {}), **section})
            nodes[path] = merged
        return nodes


def without_autoplay(path, folder):
    """The scene with every emitter on from the start: itself, or a copy in a project of links inside `folder`."""
    text, count = re.subn(r"^autoplay = .*", "", path.read_text(encoding="utf-8"), flags=re.M)
    if not count:
        return path
    project = pathlib.Path(tempfile.mkdtemp(dir=folder))
    for item in File(path).project.iterdir():
        (project / item.name).symlink_to(item)
    copy = project / f"still_{path.name}"
    copy.write_text(text, encoding="utf-8")
    return copy


def stripped(section, file):
    """A section's lines with nothing that runs or shows but the emitters, which are switched on."""
    is_new = file.version == 3 and section.tag == "sub_resource" and section.type == "GradientTexture2D"  # Since 3.2.
    if section.tag == "sub_resource" and (is_new or not section.type.startswith(PARTICLE_RESOURCES)):
        return []
    if section.tag == "connection":
        return []
    if section.tag != "node":
        return [section.header, *section.sources.values()]
    if section.type in EMITTER_TYPES or file.resources.get(section.attributes.get("instance")):
        lines = [line for key, line in section.sources.items() if key not in ("script", "emitting", "visible")
                 and not (key.endswith("modulate") and section[key][3] == 0)]
        return [section.header, *lines, "visibility_rect = Rect2(-4096, -4096, 8192, 8192)"]
    return [re.sub(r'type="\w+"|instance=\w+\(.*?\)', 'type="Node2D"', section.header),
            *(line for key, line in section.sources.items() if key in PLACEMENT)]


def copy_stripped(path, project):
    """Copies a scene and the images, resources and scenes that it uses."""
    file, lines = File(path), []
    for section in file.sections:
        if section.tag == "ext_resource":
            source = file.locate(section)
            if not source.is_file() or source.suffix not in (*IMAGES, ".tres", ".tscn"):
                continue
            if source.suffix in IMAGES:
                shutil.copyfile(source, place_for(source, file, project))
            else:
                copy_stripped(source, project)
        lines += stripped(section, file)
    target = place_for(path, file, project)
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return target


def place_for(path, file, project):
    target = project / path.relative_to(file.project)
    target.parent.mkdir(parents=True, exist_ok=True)
    return target
