// The command that writes pictures: which kind is wanted, and its files.
#include "baking.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "loading.hpp"
#include "output_file.hpp"
#include "own_output.hpp"
#include "paths.hpp"
#include "protection.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

// A name such as "fx_%03d.png".
struct NumberedName {
    static std::optional<NumberedName> in(const std::string& name) {
        const std::size_t percent = name.rfind('%');
        const std::size_t letter = name.find_first_not_of("0123456789", percent + 1);
        if (percent == std::string::npos || percent < folder_of(name).size() || letter > percent + 3 ||
            name[letter] != 'd' || (letter > percent + 1 && name[percent + 1] != '0')) {
            return std::nullopt;
        }
        return NumberedName{name.substr(0, percent), name.substr(letter + 1), std::max(name[letter - 1] - '0', 1)};
    }

    std::string operator()(int number) const { return fmt::format("{}{:0{}}{}", before, number, digits, after); }

    std::string before, after;
    int digits;
};

Product product_of(std::size_t effects, const RenderFlags& wish, const SceneFlags& flags) {
    const std::string name = lower_case(wish.output);
    if (!name.ends_with(".png") && !name.ends_with(".gif") && !name.ends_with(".apng")) {
        throw BadUsage(fmt::format("-o: the file's name must end in .gif, .apng or .png, not \"{}\"", wish.output));
    }
    const Product plain = name.ends_with(".gif")          ? Product::gif
                          : name.ends_with(".apng")       ? Product::apng
                          : NumberedName::in(wish.output) ? Product::frames
                                                          : Product::still;
    const bool is_sheet = wish.sheet || wish.atlas || wish.pico8 || effects > 1 || wish.variants > 1;
    const auto refuse_if = [](bool is_so, const std::string& message) {
        if (is_so) {
            throw BadUsage(message);
        }
    };
    refuse_if(is_sheet && plain != Product::still,
              "-o: --sheet, --atlas, --pico8, --variants and several effects each need one .png file");
    refuse_if(plain != Product::frames && NumberedName::in(wish.output), "-o: numbered frames must be .png files");
    refuse_if(!is_sheet && (wish.padding || wish.max_sheet_size || !wish.key_prefix.empty()),
              "--padding, --max-sheet-size and --key-prefix need --sheet or --atlas");
    refuse_if(!is_sheet && plain != Product::frames && wish.no_bleed,
              "--no-bleed needs --sheet, --atlas or numbered frames");
    refuse_if(wish.columns && (wish.atlas || !(wish.sheet || wish.pico8)),
              "--columns needs --sheet, and cannot go with --atlas");
    refuse_if(!is_sheet && plain == Product::still && ((wish.frames && !wish.loop) || wish.max_size),
              fmt::format("{} needs an animation: add --sheet, or write a .gif, an .apng or a name such as fx_%03d.png",
                          wish.max_size ? "--max-size" : "--frames"));
    refuse_if(wish.max_size && (flags.size || flags.camera),
              "--max-size chooses the view, so it cannot go with --size or --camera");
    refuse_if(wish.frames && flags.seconds && flags.fps, "give at most two of --seconds, --fps and --frames");
    refuse_if(wish.loop && (flags.move.value_or(Vec2{}) != Vec2{} || flags.pan.value_or(Vec2{}) != Vec2{}),
              "--loop cannot go with --move or --pan; give the particles a drift or a wind instead");
    return is_sheet ? Product::sheet : plain;
}

// A parameter is set in those effects that have it. If none has, the first says so.
std::vector<Param> params_for(const Effect& effect, const std::vector<Effect>& all, std::vector<Param> params) {
    std::erase_if(params, [&](const Param& given) {
        const auto has_it = [&](const Effect& it) {
            return std::any_of(it.def().params.begin(), it.def().params.end(), [&](const Param& own) {
                return own.name == given.name.substr(0, given.name.find('.'));
            });
        };
        return !has_it(effect) && std::any_of(all.begin(), all.end(), has_it);
    });
    return params;
}

class Renderer {
public:
    Renderer(const std::vector<std::string>& names, const RenderFlags& wish, const SceneFlags& flags)
        : wish_(wish), flags_(flags), names_(names), product_(product_of(names.size(), wish, flags)), files_(false) {
        files_.note_input(flags.palette_file);
        for (const std::string& name : names) {
            effects_.push_back(open_effect(name, flags, !flags.size, files_.input_reader()));
        }
    }

    void run() {
        catch_interruptions();
        const std::optional<NumberedName> numbered = NumberedName::in(wish_.output);
        if (product_ == Product::sheet) {
            write_sheet();
        } else if (numbered) {
            write_frames(bake_all().front(), *numbered);
        } else {
            OutputFile& file = files_.open(wish_.output);
            const Animation animation = bake_all().front();
            file.close(product_ == Product::gif    ? write_gif(animation, file.sink())
                       : product_ == Product::apng ? write_apng(animation, file.sink())
                                                   : write_still(animation, file));
            warn_of_hard_edges(animation);
            note(animation);
        }
        if (interruption() != 0) {
            throw BadInput("stopped after the last frame");
        }
        files_.commit();
        if (numbered) {
            remove_later_frames(*numbered);
        }
        progress_.finish(product_ == Product::still ? "" : summary_);
    }

private:
    std::vector<Animation> bake_all() {
        const Order order = {product_, wish_, effects_.size() * static_cast<std::size_t>(wish_.variants), progress_};
        std::vector<Animation> animations;
        for (std::size_t i = 0; i < effects_.size(); ++i) {
            const std::string stem = stem_of(names_[i]);
            SceneFlags flags = flags_;
            flags.params = params_for(effects_[i], effects_, flags.params);
            for (int variant = 0; variant < wish_.variants; ++variant, ++flags.seed) {
                animations.push_back(bake_as_asked(
                    effects_[i], wish_.variants > 1 ? fmt::format("{}_{}", stem, flags.seed) : stem, flags, order));
            }
        }
        return animations;
    }

    static Diagnostics write_still(const Animation& animation, OutputFile& file) {
        return animation.draw([&](const Image& frame) {
            file.close(write_png(enlarge(frame, animation.scale), file.sink(), animation.palette));
            return false;
        });
    }

    void write_frames(const Animation& animation, const NumberedName& name) {
        for (int number = 0; number < animation.frame_count; ++number) {
            files_.check(name(number), is_own_frame);
        }
        int number = 0;
        const Diagnostics errors = animation.draw([&](const Image& frame) {
            Image picture = enlarge(frame, animation.scale);
            if (animation.palette.empty() && !wish_.no_bleed) {
                bleed_edges(picture);
            }
            OutputFile& file = files_.open(name(number++), is_own_frame);
            file.close(write_frame(picture, file.sink(), animation.palette));
            return true;
        });
        if (!errors.empty()) {
            throw BadInput(errors);
        }
        note(animation);
        frame_count_ = number;
    }

    // A game that loads frames until there are no more would play on into those of an earlier, longer bake.
    void remove_later_frames(const NumberedName& name) {
        for (int number = frame_count_; is_taken(name(number)); ++number) {
            const std::string path = name(number);
            std::error_code ignored;
            if (!is_own_frame(path) || is_read_only(utf8_path(path)) || files_.is_input(path) ||
                !std::filesystem::remove(utf8_path(path), ignored)) {
                progress_.say(fmt::format("motes: warning: {} was there already, and is not one of these {} frames\n",
                                          path, frame_count_));
                return;
            }
        }
    }

    void write_sheet() {
        const std::string json_path = wish_.output.substr(0, wish_.output.rfind('.')) + ".json";
        OutputFile& png = files_.open(wish_.output);
        OutputFile& json = files_.open(
            json_path, [image = file_name_of(wish_.output)](const std::string& it) { return is_own_sheet(it, image); });
        const bool is_grid = !wish_.atlas && (wish_.sheet || wish_.pico8);
        const SheetDef def = {.layout = is_grid ? SheetLayout::grid : SheetLayout::atlas,
                              .padding = wish_.padding,
                              .columns = wish_.columns.value_or(0),
                              .cell = cell_of(wish_, flags_),
                              .max_size =
                                  wish_.pico8 ? pico8_sheet : wish_.max_sheet_size.value_or(SheetDef().max_size),
                              .exact_size = wish_.pico8,
                              .bleed = !wish_.no_bleed};
        const SpriteSheet sheet = value_or_throw(make_sheet(bake_all(), def));
        png.close(write_png(sheet.image, png.sink(), sheet.palette));
        json.sink()(sheet_json(sheet, file_name_of(wish_.output), wish_.key_prefix));
        json.close();
        for (const SheetClip& clip : sheet.clips) {
            note(clip.name, std::ssize(clip.frames), clip.width, clip.height, clip.fps);
        }
        summary_ += fmt::format("{} is {}x{}, and {} describes it\n", wish_.output, sheet.image.width,
                                sheet.image.height, json_path);
    }

    void note(const std::string& name, std::ptrdiff_t frames, int width, int height, double fps) {
        summary_ += fmt::format("{}: {} frames of {}x{}, {:.3g} a second\n", name, frames, width, height, fps);
    }

    void note(const Animation& it) {
        note(wish_.output, it.frame_count, it.width * it.scale, it.height * it.scale, it.fps);
    }

    void warn_of_hard_edges(const Animation& animation) {
        const std::span<const EmitterDef> emitters = effects_.front().emitters();
        const auto fades = [](const EmitterDef& it) { return it.alpha != Value(1) || it.blend != Blend::normal; };
        if (product_ == Product::gif && animation.background.a < 255 && animation.palette.empty() &&
            std::any_of(emitters.begin(), emitters.end(), fades)) {
            progress_.say("motes: warning: a GIF drops all that is less than half opaque; an .apng keeps it, and a "
                          "--palette dithers it\n");
        }
    }

    const RenderFlags& wish_;
    const SceneFlags& flags_;
    const std::vector<std::string>& names_;
    Product product_;
    std::vector<Effect> effects_;
    Progress progress_;
    OutputFiles files_;
    int frame_count_ = 0; // Of numbered frames.
    std::string summary_;
};

} // namespace

void render(const std::vector<std::string>& effects, const RenderFlags& wish, const SceneFlags& flags) {
    Renderer(effects, wish, flags).run();
}

} // namespace motes::cli
