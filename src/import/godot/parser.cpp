#include "import/godot/parser.hpp"

#include <algorithm>

namespace motes::importing {
namespace {

class GodotParser {
public:
    GodotParser(std::string_view text, const std::string* file, EntryBudget& budget)
        : rest_(text), place_{file, 1}, budget_(budget) {}

    std::vector<GodotSection> run() {
        std::vector<GodotSection> sections;
        while (!at_end()) {
            if (take('[')) {
                sections.push_back(section());
            } else if (sections.empty()) {
                fail("expected [gd_scene] or [gd_resource]");
            } else {
                sections.back().body.items.push_back(assignment());
            }
        }
        return sections;
    }

private:
    [[noreturn]] void fail(const std::string& message) const {
        throw Refusal{Problem::syntax, message + (rest_.empty() ? ", but the file ends here" : ""), place_};
    }

    std::string_view advance(std::size_t count) {
        const std::string_view passed = rest_.substr(0, count);
        place_.line += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
        rest_.remove_prefix(passed.size());
        return passed;
    }

    // Passes over blanks and comments.
    bool at_end() {
        advance(rest_.find_first_not_of(" \t\r\n"));
        while (rest_.starts_with(';')) {
            advance(rest_.find_first_of("\r\n"));
            advance(rest_.find_first_not_of(" \t\r\n"));
        }
        return rest_.empty();
    }

    bool take(char c) { return !at_end() && rest_.starts_with(c) && !advance(1).empty(); }

    void expect(char c) {
        if (!take(c)) {
            fail(std::string("expected ") + c);
        }
    }

    std::string_view word() {
        at_end();
        return advance(rest_.find_first_of(" \t\r\n,:=;()[]{}\""));
    }

    // After its opening quote.
    std::string string() {
        const Place start = place_;
        std::string text;
        while (true) {
            text += advance(rest_.find_first_of("\"\\"));
            if (rest_.empty()) {
                throw Refusal{Problem::syntax, "this string is never closed", start};
            }
            if (advance(1) == "\"") {
                return text;
            }
            const std::string_view escaped = advance(1);
            text += escaped == "n" ? "\n" : escaped == "t" ? "\t" : escaped;
        }
    }

    GodotSection section() {
        const Entry empty = {.kind = Entry::Kind::table, .place = place_};
        budget_.spend(0, place_);
        GodotSection result = {std::string(word()), empty, empty};
        while (!take(']')) {
            result.header.items.push_back(assignment());
        }
        return result;
    }

    Entry assignment() {
        const std::string key = take('"') ? string() : std::string(trimmed(advance(rest_.find_first_of("=\r\n"))));
        if (key.empty() || !take('=')) {
            fail("expected key = value");
        }
        Entry entry = value(1);
        entry.key = key;
        return entry;
    }

    // Whether another item follows in a list that ends with `close`.
    bool goes_on(char close, bool is_first) {
        if (!is_first && !take(',') && !take(':')) {
            expect(close);
            return false;
        }
        return !take(close);
    }

    Entry value(int depth) {
        at_end();
        Entry entry = {.kind = Entry::Kind::scalar, .place = place_};
        budget_.spend(depth, place_);
        if (rest_.starts_with("&\"") || rest_.starts_with("^\"")) { // A name or a path.
            advance(1);
        }
        if (take('"')) {
            entry.text = string();
        } else if (take('[')) {
            entry.kind = Entry::Kind::list;
            while (goes_on(']', entry.items.empty())) {
                entry.items.push_back(value(depth + 1));
            }
        } else if (take('{')) {
            entry.kind = Entry::Kind::table;
            while (goes_on('}', entry.items.empty())) {
                const std::string key = value(depth + 1).text;
                expect(':');
                entry.items.push_back(value(depth + 1));
                entry.items.back().key = key;
            }
        } else {
            word_or_call(entry, depth);
        }
        return entry;
    }

    void word_or_call(Entry& entry, int depth) {
        entry.text = word();
        if (entry.text.empty()) {
            fail("expected a value");
        }
        if (rest_.starts_with('[')) { // Array[Type](...)
            value(depth + 1);
        }
        if (!take('(')) {
            entry.kind = entry.text == "null" ? Entry::Kind::nothing : Entry::Kind::scalar;
            return;
        }
        entry.kind = Entry::Kind::call;
        // Images and lists of points are long runs of numbers, which get no entry each.
        for (bool is_first = true; goes_on(')', is_first); is_first = false) {
            const std::string_view next = rest_.substr(0, rest_.find_first_of(" \t\r\n,:()[]{}\""));
            if (const std::optional<double> number = to_number(next)) {
                entry.numbers.push_back(*number);
                advance(next.size());
            } else {
                entry.items.push_back(value(depth + 1));
            }
        }
    }

    std::string_view rest_;
    Place place_;
    EntryBudget& budget_;
};

} // namespace

std::vector<GodotSection> parse_godot(std::string_view text, const std::string* file, EntryBudget& budget) {
    return GodotParser(detail::without_byte_order_mark(text), file, budget).run();
}

} // namespace motes::importing
