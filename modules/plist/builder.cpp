module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

void shadow_repeated_keys(Value& dictionary) {
    std::vector<Entry>& entries = dictionary.entries;
    if (entries.size() < 2) return;
    std::unordered_set<std::string_view> seen(entries.size());
    std::vector<bool> repeated(entries.size());
    for (std::size_t at = entries.size(); at-- > 0;) repeated[at] = !seen.insert(entries[at].key).second;
    if (seen.size() == entries.size()) return;
    std::vector<Entry> all = std::exchange(entries, {});
    for (std::size_t at = 0; at < all.size(); ++at)
        (repeated[at] ? dictionary.shadowed : entries).push_back(std::move(all[at]));
}

} // namespace

void fail(const Location& where, std::string message, ErrorCode code) {
    throw Error(code, std::vector{diagnose(Severity::error, where, std::move(message))});
}

void check_nesting(std::size_t depth, const Location& where) {
    if (depth > max_nesting)
        fail(where, cat("arrays and dictionaries are nested more than ", max_nesting, " deep, which is the limit"),
             ErrorCode::limit);
}

void check_value_count(std::size_t count, const Location& where) {
    if (count > max_values)
        fail(where, cat("the file holds more than ", max_values, " values, which is the limit; split it up"),
             ErrorCode::limit);
}

void Builder::open(Kind kind, const Location& where, std::uint32_t margin) {
    check_nesting(open_.size() + 1, where);
    check_value_count(++values_, where);
    open_.push_back({{.kind = kind, .where = where}, margin});
}

void Builder::key(std::string name, const Location& where) {
    open_.back().value.entries.push_back({std::move(name), where});
}

void Builder::scalar(Kind kind, std::string text, const Location& where) {
    check_value_count(++values_, where);
    attach({.kind = kind, .text = std::move(text), .where = where});
}

void Builder::close(std::uint32_t margin) {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (margin < closed.margin && !outdented_line_) outdented_line_ = closed.value.where.line;
    shadow_repeated_keys(closed.value);
    attach(std::move(closed.value));
}

void Builder::attach(Value value) {
    if (open_.empty())
        root_ = std::move(value);
    else if (Value& parent = open_.back().value; parent.is_array())
        parent.items.push_back(std::move(value));
    else
        parent.entries.back().value = std::move(value);
}

const Value* Builder::innermost() const { return open_.empty() ? nullptr : &open_.back().value; }

void Builder::fail_unclosed(char closer) const {
    const Value& value = open_.back().value;
    fail(value.where,
         cat("this ", value.is_array() ? "array" : "dictionary", " is never closed; add the missing '", closer, '\'',
             outdented_line_ ? cat(" (by the indentation, it is the one for line ", *outdented_line_, ')') : ""));
}

Value Builder::finish() { return std::move(root_); }

} // namespace mindstack::plist
