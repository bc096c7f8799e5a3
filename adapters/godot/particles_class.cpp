// What a MotesParticles2D shows to scripts and to the inspector.
#include "godot/particles_node.hpp"
#include "godot/stage.hpp"

namespace motes::godot {
namespace {

void complain(std::string message) {
    report({Problem::bad_call, std::move(message)});
}

std::optional<std::string_view> param_in(std::string_view property) {
    return property.starts_with(Params::prefix) ? std::optional(property.substr(Params::prefix.size())) : std::nullopt;
}

ParticleDef particle_from(const Variant& settings) {
    ParticleDef particle;
    for (const Variant& key : settings.call("keys").items()) {
        const std::string name = key.text();
        const Variant value = settings.get(key);
        if (name == "position" || name == "velocity") {
            (name == "position" ? particle.position : particle.velocity) = value.as<Vec2>();
        } else if (name == "life" || name == "size") {
            (name == "life" ? particle.life : particle.size) = value.real();
        } else if (name == "rotation") {
            particle.rotation = value.real() * (180 / std::numbers::pi_v<float>);
        } else if (name == "tint") {
            particle.tint = value.as<Rgba>().bytes();
        } else {
            complain("a particle has no \"" + name + "\": it has position, velocity, life, size, rotation and tint");
        }
    }
    return particle;
}

Image image_from(const Variant& given) {
    constexpr int rgba8 = 5;
    const Variant image = given.call("duplicate");
    image.call("decompress");
    image.call("clear_mipmaps");
    image.call("convert", rgba8);
    Variant data = image.call("get_data").converted(Type::bytes);
    const std::span<const char> bytes = data.cells<char>();
    const auto* const pixels = reinterpret_cast<const Color*>(bytes.data());
    return {image.call("get_width").integer(), image.call("get_height").integer(),
            std::vector(pixels, pixels + bytes.size() / sizeof(Color))};
}

} // namespace

const Effect& ParticlesNode::effect() const {
    static const Effect none;
    return effect_ != nullptr ? effect_->effect() : none;
}

void ParticlesNode::set_effect(const Variant& resource) {
    EffectResource* const effect = Native::of<EffectResource>(resource.object());
    if (effect == effect_) {
        return;
    }
    effect_ = effect;
    resource_ = effect != nullptr ? resource : Variant();
    effect_identity_ = effect != nullptr ? effect->identity() : 0;
    effect_revision_ = effect != nullptr ? effect->revision() : 0;
    wishes_.kill = wishes_.read_surroundings = true;
    wishes_.start = emitting_;
    object.call("notify_property_list_changed");
    object.call("update_configuration_warnings");
}

void ParticlesNode::set_emitting(bool emitting) {
    if (change(emitting_, emitting)) {
        wishes_.stop = wishes_.stop || !emitting;
        wishes_.start = emitting;
        wishes_.plays = 0;
        was_started_ = was_started_ || is_in_tree_;
    }
}

void ParticlesNode::play() {
    emitting_ = true;
    wishes_.plays += 1;
}

void ParticlesNode::restart() {
    emitting_ = true;
    wishes_.kill = true;
    wishes_.plays = 1;
}

void ParticlesNode::set_param(const std::string& name, const Variant& value) {
    params_.set(effect(), name, value);
    if (std::ranges::find(wishes_.params, name) == wishes_.params.end()) {
        wishes_.params.push_back(name);
    }
}

bool ParticlesNode::set(std::string_view property, const Variant& value) {
    const std::optional<std::string_view> name = param_in(property);
    if (name) {
        set_param(std::string(*name), value);
    }
    return name.has_value();
}

std::optional<Variant> ParticlesNode::get(std::string_view property) const {
    const std::optional<std::string_view> name = param_in(property);
    return name ? params_.get(effect(), *name) : std::nullopt;
}

std::optional<Variant> ParticlesNode::default_of(std::string_view property) const {
    const std::optional<std::string_view> name = param_in(property);
    return name ? Params().get(effect(), *name) : std::nullopt;
}

std::uint32_t ParticlesNode::usage_of(std::string_view property, std::uint32_t usual) const {
    return property == "seed" && !use_fixed_seed_ ? usual & ~is_shown : usual;
}

std::int64_t ParticlesNode::particle_count() const {
    std::size_t count = 0;
    for (const Playback::Play& play : playback_.plays()) {
        count += play.arena->world.count(play.instance);
    }
    return static_cast<std::int64_t>(count);
}

std::int64_t ParticlesNode::particle_count_in(const Rect& area, const std::string& emitter) const {
    std::size_t count = 0;
    for (const Playback::Play& play : playback_.plays()) {
        const Rect seen = is_local() ? transform_.inverse() * area : area;
        count += play.arena->world.count_in({seen.position, seen.end()}, {.instance = play.instance}, emitter);
    }
    return static_cast<std::int64_t>(count);
}

Variant ParticlesNode::configuration_warnings() const {
    std::vector<Variant> warnings;
    if (effect_ == nullptr || (!effect() && effect_->errors().empty())) {
        warnings.emplace_back("It needs an effect: a .toml file, or a MotesEffect with a built-in name.");
    } else if (!effect_->errors().empty()) {
        warnings.emplace_back(effect_->errors());
    }
    const auto collides = [](const EmitterDef& emitter) { return emitter.collision.has_value(); };
    if (effect() && colliders_.call("size").integer() > 0 && std::ranges::none_of(effect().emitters(), collides)) {
        warnings.emplace_back("It has colliders, but no emitter of its effect has `collision`.");
    }
    return Variant::list(Type::strings, warnings);
}

Variant ParticlesNode::spawn(Arguments given) {
    const Variant& parent = given[1];
    if (!given[0].object() || !parent.object()) {
        complain("spawn needs an effect and a parent");
        return {};
    }
    Variant node = instantiate("MotesParticles2D");
    ParticlesNode& self = *Native::of<ParticlesNode>(node.object());
    self.set_effect(given[0]);
    self.free_when_finished_ = true;
    for (const Variant& name : given[3].call("keys").items()) {
        node.call("set_param", name, given[3].get(name));
    }
    const bool has_transform = parent.object().is("CanvasItem") && parent.call("is_inside_tree").as<bool>();
    const auto above = has_transform ? parent.call("get_global_transform").as<Transform>() : Transform();
    node.call("set_position", (above.is_sound() ? above.inverse() : Transform()) * given[2].as<Vec2>());
    // A node takes no child while it is setting up its own, or is letting one go. Only the first can be asked.
    const bool is_in_tree = parent.call("is_inside_tree").as<bool>();
    if (!is_in_tree || parent.call("is_node_ready").as<bool>()) {
        parent.call("add_child", node);
    }
    if (is_in_tree && !node.call("get_parent").object()) {
        Stage::of(parent.object()).tell(node.object().id(), [id = parent.object().id()](ParticlesNode& late) {
            Object::of(id) ? Object::of(id).call("add_child", late.object) : late.object.call("queue_free");
        });
    }
    return node;
}

void ParticlesNode::add_properties(ClassBuilder<ParticlesNode>& it) {
    using Self = ParticlesNode;
    const auto flag = [&](const char* name, bool Self::*member) {
        it.property({Type::boolean, name}, member,
                    [member](Self& self, const Variant& value) { self.*member = value.as<bool>(); });
    };
    it.property({Type::object, "effect", "MotesEffect", Hint::resource_type, "MotesEffect"}, &Self::resource_,
                &Self::set_effect);
    it.property({Type::boolean, "emitting"}, &Self::emitting_,
                [](Self& self, const Variant& value) { self.set_emitting(value.as<bool>()); });
    it.property({Type::real, "speed_scale", "", Hint::range, "0,100,0.01"}, &Self::speed_scale_,
                [](Self& self, const Variant& value) {
                    self.speed_scale_ = value.as<double>() > 0 ? std::min(value.as<double>(), 100.0) : 0;
                });
    it.property({Type::boolean, "local_coords"}, &Self::local_coords_, [](Self& self, const Variant& value) {
        if (change(self.local_coords_, value.as<bool>())) {
            self.wishes_.kill = self.wishes_.read_surroundings = true;
            self.wishes_.start = self.emitting_;
        }
    });
    flag("snap_to_pixels", &Self::snap_to_pixels_);
    flag("keep_alive", &Self::keep_alive_);
    flag("free_when_finished", &Self::free_when_finished_);
    it.property({Type::boolean, "use_fixed_seed"}, &Self::use_fixed_seed_, [](Self& self, const Variant& value) {
        self.use_fixed_seed_ = value.as<bool>();
        self.object.call("notify_property_list_changed");
    });
    it.property({Type::integer, "seed"}, &Self::seed_,
                [](Self& self, const Variant& value) { self.seed_ = value.as<std::int64_t>(); });
    // The hints give Godot's numbers for an array of node paths, and for a dictionary of strings to materials.
    it.property(
        {Type::array, "colliders", "", Hint::type_string, "22:"},
        [](Self& self) {
            self.wishes_.read_surroundings = true; // Whoever has the array can change it.
            return self.colliders_;
        },
        [](Self& self, const Variant& value) {
            self.colliders_ = value;
            self.wishes_.read_surroundings = true;
            self.object.call("update_configuration_warnings");
        });
    it.property({Type::dictionary, "materials", "", Hint::type_string, "4:;24/17:Material"}, &Self::materials_,
                [](Self& self, const Variant& value) { self.materials_ = value; });
}

void ParticlesNode::add_methods(ClassBuilder<ParticlesNode>& it) {
    using Self = ParticlesNode;
    const Slot name = {Type::string, "name"};
    const Slot emitter = {Type::string, "emitter"};
    it.method("play", {}, {}, [](Self& self, Arguments) { self.play(); });
    it.method("restart", {}, {}, [](Self& self, Arguments) { self.restart(); });
    it.method("clear", {}, {}, [](Self& self, Arguments) {
        self.set_emitting(false);
        self.wishes_.kill = true;
    });
    it.method("teleport", {{Type::vector, "to"}}, {}, [](Self& self, Arguments given) {
        self.object.call("set_global_position", given[0]);
        self.object.call("reset_physics_interpolation");
        self.wishes_.jump = true;
        note_jump(self.object);
    });
    it.method("seek", {{Type::real, "seconds"}}, {}, [](Self& self, Arguments given) {
        self.wishes_.commands.emplace_back(
            [seconds = given[0].as<double>()](World& world, Instance instance) { world.seek(instance, seconds); });
    });
    it.method("set_param", {name, {Type::nil, "value"}}, {}, [](Self& self, Arguments given) {
        if (self.effect() && !Params::fits(self.effect(), given[0].text(), given[1])) {
            complain("the effect has no parameter \"" + given[0].text() + "\" that takes " + given[1].text());
        } else {
            self.set_param(given[0].text(), given[1]);
        }
    });
    it.method("get_param", {name}, Slot{}, [](Self& self, Arguments given) {
        return self.params_.get(self.effect(), given[0].text()).value_or(Variant());
    });
    it.method("emit_particle", {emitter, {Type::dictionary, "particle"}}, {}, [](Self& self, Arguments given) {
          self.wishes_.commands.emplace_back(
              [into = given[0].text(), particle = particle_from(given[1])](World& world, Instance instance) {
                  world.emit_particle(instance, into, particle);
              });
      }).defaults = {Variant::empty(Type::dictionary)};
    it.method("shatter", {emitter, {Type::object, "image", "Image"}}, {}, [](Self& self, Arguments given) {
        self.wishes_.commands.emplace_back(
            [into = given[0].text(), image = image_from(given[1])](World& world, Instance instance) {
                world.shatter(instance, into, image);
            });
    });
    it.method("get_particle_count", {}, Slot{Type::integer},
              [](Self& self, Arguments) { return Variant(self.particle_count()); });
    it.method("get_particle_count_in", {{Type::rect, "area"}, emitter}, Slot{Type::integer},
              [](Self& self, Arguments given) {
                  return Variant(self.particle_count_in(given[0].as<Rect>(), given[1].text()));
              })
        .defaults = {Variant("")};
    it.method("refresh_colliders", {}, {}, [](Self& self, Arguments) { self.wishes_.refresh_colliders = true; });
    it.method("_get_configuration_warnings", {}, Slot{Type::strings},
              [](Self& self, Arguments) { return self.configuration_warnings(); });

    it.function("spawn",
                {{Type::object, "effect", "MotesEffect"},
                 {Type::object, "parent", "Node"},
                 {Type::vector, "at"},
                 {Type::dictionary, "params"}},
                Slot{Type::object, "", "MotesParticles2D"}, spawn)
        .defaults = {Variant::empty(Type::dictionary)};
    it.function("reset_collider_motion", {{Type::object, "node", "Node"}}, {}, [](Arguments given) {
        note_jump(given[0].object());
        return Variant();
    });
    it.function("set_wind", {{Type::vector, "velocity"}}, {}, [](Arguments given) {
        const auto wind = given[0].as<Vec2>();
        surroundings.wind = std::isfinite(wind.x + wind.y) ? wind : Vec2();
        return Variant();
    });
    it.function("blast",
                {{Type::vector, "position"}, {Type::real, "radius"}, {Type::real, "speed"}, {Type::vector, "velocity"}},
                {},
                [](Arguments given) {
                    Stage::blast({given[0].as<Vec2>(), given[1].real(), given[2].real(), given[3].as<Vec2>()});
                    return Variant();
                })
        .defaults = {Variant(Vec2())};
    it.function("set_quality", {{Type::real, "share"}}, {}, [](Arguments given) {
        surroundings.quality = given[0].real() > 0 ? std::min(given[0].real(), 1.0F) : 0;
        return Variant();
    });
}

ClassDef ParticlesNode::class_def() {
    ClassBuilder<ParticlesNode> it("MotesParticles2D", "Node2D");
    add_properties(it);
    add_methods(it);
    const Slot position = {Type::vector, "position"};
    const Slot velocity = {Type::vector, "velocity"};
    const Slot emitter = {Type::string, "emitter"};
    it.signals = {
        {"finished"},
        {"particle_hit", {position, {Type::vector, "normal"}, velocity, {Type::object, "collider", "Node"}, emitter}},
        {"particle_died", {position, velocity, emitter}},
        {"particle_arrived", {position, velocity, emitter}},
    };
    return it;
}

} // namespace motes::godot
