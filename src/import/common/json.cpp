#include "import/common/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace motes::importing {
namespace {

using Json = nlohmann::json;

// The library says where it is only on an error, so it reads through this, which counts the lines.
struct CountingIterator {
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    int* line;

    reference operator*() const { return *at; }
    bool operator==(const CountingIterator& other) const { return at == other.at; }
    CountingIterator& operator++() {
        *line += *at++ == '\n' ? 1 : 0;
        return *this;
    }
};

class Builder : public nlohmann::json_sax<Json> {
public:
    Entry parse(std::string_view text) {
        Json::sax_parse(CountingIterator{text.data(), &line_}, CountingIterator{text.data() + text.size(), &line_},
                        this, Json::input_format_t::json, true, true);
        return std::move(open_.front().items.front());
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return scalar(Json(value).dump()); }
    bool string(string_t& text) override { return scalar(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return add({}); }
    bool start_object(std::size_t /*size*/) override { return begin(Entry::Kind::table); }
    bool start_array(std::size_t /*size*/) override { return begin(Entry::Kind::list); }
    bool end_object() override { return end_array(); }

    bool key(string_t& text) override {
        key_ = std::move(text);
        key_line_ = line_;
        return true;
    }

    bool end_array() override {
        Entry finished = std::move(open_.back());
        open_.pop_back();
        open_.back().items.push_back(std::move(finished));
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const Json::exception& error) override {
        const std::string_view what = error.what();
        throw Refusal{
            Problem::syntax,
            "not valid JSON: " + one_line(what.substr(std::min(what.size(), what.find(" - ") + 3)), 160) +
                (token.ends_with('}') || token.ends_with(']') ? " (is there a comma after the last entry?)" : ""),
            {.line = line_}};
    }

private:
    Entry placed(Entry entry) {
        entry.place.line = open_.back().kind == Entry::Kind::table ? key_line_ : line_;
        entry.key = std::exchange(key_, {});
        budget_.spend(static_cast<int>(open_.size()), entry.place);
        return entry;
    }

    bool add(Entry entry) {
        open_.back().items.push_back(placed(std::move(entry)));
        return true;
    }

    bool scalar(std::string text) { return add({.kind = Entry::Kind::scalar, .text = std::move(text)}); }

    bool begin(Entry::Kind kind) {
        open_.push_back(placed({.kind = kind}));
        return true;
    }

    std::vector<Entry> open_ = {Entry{}};
    EntryBudget budget_;
    std::string key_;
    int line_ = 1;
    int key_line_ = 1;
};

} // namespace

Entry parse_json(std::string_view text) {
    return Builder().parse(text);
}

} // namespace motes::importing
