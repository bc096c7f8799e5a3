// Setting and reading the parameters of instances.
#include "capi/handles.hpp"

namespace motes::capi {
namespace {

bool fill_param(motes_param& param, const std::optional<ParamValue>& value) {
    if (!value) {
        return false;
    }
    if (const auto* const number = std::get_if<double>(&*value)) {
        param.type = MOTES_PARAM_NUMBER;
        param.number = *number;
    } else if (const auto* const vector = std::get_if<Vec2>(&*value)) {
        param.type = MOTES_PARAM_VECTOR;
        param.x = vector->x;
        param.y = vector->y;
    } else {
        param.type = MOTES_PARAM_COLOR;
        param.color = *to_c(std::get_if<Color>(&*value));
    }
    return true;
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_param_id motes_effect_get_param_id(motes_effect effect, const char* name) {
    return guarded(__func__,
                   [&] { return motes_param_id{effects().get(effect.id).effect.param_id(needed(name, "name")).id}; });
}

bool motes_effect_get_param(motes_effect effect, const char* name, motes_param* param) {
    return guarded(__func__, [&] {
        const Effect source = effects().get(effect.id).effect;
        const std::vector<Param>& params = source.def().params;
        const std::string_view wanted = needed(name, "name");
        const auto found =
            std::find_if(params.begin(), params.end(), [&](const Param& it) { return it.name == wanted; });
        return found != params.end() && fill_param(*needed(param, "param"), found->value);
    });
}

bool motes_instance_set_param_number(motes_world world, motes_instance instance, const char* name, double number) {
    return with_world(__func__, world,
                      [&](World& it) { return it.set_param(Instance{instance.id}, needed(name, "name"), number); });
}

bool motes_instance_set_param_vector(motes_world world, motes_instance instance, const char* name, float x, float y) {
    return with_world(__func__, world, [&](World& it) {
        return it.set_param(Instance{instance.id}, needed(name, "name"), Vec2{x, y});
    });
}

bool motes_instance_set_param_color(motes_world world, motes_instance instance, const char* name, motes_color color) {
    return with_world(__func__, world, [&](World& it) {
        return it.set_param(Instance{instance.id}, needed(name, "name"), from_c(color));
    });
}

bool motes_instance_set_param_number_by_id(motes_world world, motes_instance instance, motes_param_id id,
                                           double number) {
    return with_world(__func__, world,
                      [&](World& it) { return it.set_param(Instance{instance.id}, ParamId{id.id}, number); });
}

bool motes_instance_set_param_vector_by_id(motes_world world, motes_instance instance, motes_param_id id, float x,
                                           float y) {
    return with_world(__func__, world, [&](World& it) {
        return it.set_param(Instance{instance.id}, ParamId{id.id}, Vec2{x, y});
    });
}

bool motes_instance_set_param_color_by_id(motes_world world, motes_instance instance, motes_param_id id,
                                          motes_color color) {
    return with_world(__func__, world,
                      [&](World& it) { return it.set_param(Instance{instance.id}, ParamId{id.id}, from_c(color)); });
}

bool motes_instance_get_param(motes_world world, motes_instance instance, const char* name, motes_param* param) {
    return with_world(__func__, world, [&](World& it) {
        return fill_param(*needed(param, "param"), it.param(Instance{instance.id}, needed(name, "name")));
    });
}

bool motes_instance_get_param_by_id(motes_world world, motes_instance instance, motes_param_id id, motes_param* param) {
    return with_world(__func__, world, [&](World& it) {
        return fill_param(*needed(param, "param"), it.param(Instance{instance.id}, ParamId{id.id}));
    });
}
