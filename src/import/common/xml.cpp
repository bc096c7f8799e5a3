#include "import/common/xml.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace motes::importing {
namespace {

class XmlReader {
public:
    explicit XmlReader(std::string_view text) : text_(text) {}

    Entry parse() {
        if (static_cast<std::size_t>(std::count(text_.begin(), text_.end(), '<')) > 4 * limits::entries) {
            throw Refusal{Problem::too_large, "there are more than " + std::to_string(limits::entries) + " values"};
        }
        pugi::xml_document document;
        const pugi::xml_parse_result result =
            document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result) {
            throw Refusal{Problem::syntax, "not valid XML: " + lower_case(result.description()),
                          place_at(result.offset)};
        }
        const pugi::xml_node root = document.document_element();
        const std::string name = lower_case(root.name());
        if (name == "particleemitterconfig") {
            return pex(root);
        }
        if (name != "plist" && name != "dict") {
            throw Refusal{Problem::unsupported, "this XML file is no particle effect: it holds " +
                                                    in_quotes(root.name()) +
                                                    R"(, not "plist" or "particleEmitterConfig")"};
        }
        return plist_value(name == "plist" ? root.find_child(is_element) : root, 0);
    }

private:
    static bool is_element(const pugi::xml_node& node) { return node.type() == pugi::node_element; }

    // Offsets must not fall from one call to the next.
    Place place_at(std::ptrdiff_t offset) {
        const std::size_t end =
            std::clamp(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)), counted_, text_.size());
        line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + end, '\n'));
        counted_ = end;
        return {.line = line_};
    }

    // A comment can split an element's text.
    static std::string text_of(const pugi::xml_node& node) {
        std::string text;
        for (const pugi::xml_node& part : node.children()) {
            text += part.value();
        }
        return std::string(trimmed(text));
    }

    Entry plist_value(const pugi::xml_node& node, int depth) {
        const std::string type = lower_case(node.name());
        Entry entry = {.kind = Entry::Kind::scalar, .place = place_at(node.offset_debug())};
        budget_.spend(depth, entry.place);
        if (type != "dict" && type != "array") {
            entry.text = type == "true" || type == "false" ? type : text_of(node);
            return entry;
        }
        entry.kind = type == "dict" ? Entry::Kind::table : Entry::Kind::list;
        std::optional<std::string> key;
        for (const pugi::xml_node& child : node.children()) {
            if (!is_element(child)) {
                continue;
            }
            const bool is_key = lower_case(child.name()) == "key";
            if (type == "dict" && is_key == key.has_value()) {
                throw Refusal{Problem::syntax,
                              key ? "the key " + in_quotes(*key) + " has no value" : "this value has no key",
                              place_at(child.offset_debug())};
            }
            if (is_key) {
                key = text_of(child);
            } else {
                entry.items.push_back(plist_value(child, depth + 1));
                entry.items.back().key = std::exchange(key, std::nullopt).value_or("");
            }
        }
        if (key) {
            throw Refusal{Problem::syntax, "the key " + in_quotes(*key) + " has no value", {.line = line_}};
        }
        return entry;
    }

    // <gravity x="1"/> becomes gravityx, as a property list spells it.
    Entry pex(const pugi::xml_node& root) {
        Entry table = {.kind = Entry::Kind::table, .text = "pex"};
        for (const pugi::xml_node& node : root.children()) {
            const auto add = [&](const std::string& key, std::string text) {
                table.items.push_back({.kind = Entry::Kind::scalar,
                                       .key = key,
                                       .text = std::move(text),
                                       .place = place_at(node.offset_debug())});
                budget_.spend(1, table.items.back().place);
            };
            const std::string name = std::string(node.name()).substr(0, 200);
            for (const pugi::xml_attribute& part : node.attributes()) {
                add(lower_case(part.name()) == "value" ? name : name + part.name(), part.value());
            }
            if (is_element(node) && node.first_attribute().empty()) {
                add(name, text_of(node));
            } else if (const pugi::xml_node inner = node.find_child(is_element)) {
                add(name + "." + inner.name(), "");
            }
        }
        return table;
    }

    std::string_view text_;
    EntryBudget budget_;
    std::size_t counted_ = 0;
    int line_ = 1;
};

} // namespace

Entry parse_xml(std::string_view text) {
    return XmlReader(text).parse();
}

} // namespace motes::importing
