export module mindstack.plist:value;

import mindstack.std;
import mindstack.core;

export namespace mindstack::plist {

/// Only `Faults::kept` gives a value that is `faulty`.
enum class Kind { string, integer, real, boolean, data, date, array, dictionary, faulty };

struct Entry;

/// One node of a property list, with the place where it was written.
struct Value {
    Kind kind = Kind::string;
    /// Every scalar is text: a string's UTF-8, a number's decimal digits, "true" or "false", a date in ISO 8601, or
    /// the bytes of data. OpenStep has only strings, so those who read a number must accept a string too.
    std::string text;
    std::vector<Value> items;
    /// In file order, each key once: of a repeated key the last value counts.
    std::vector<Entry> entries;
    /// The earlier entries of repeated keys.
    std::vector<Entry> shadowed;
    Location where;

    inline bool is_string() const { return kind == Kind::string; }
    inline bool is_array() const { return kind == Kind::array; }
    inline bool is_dictionary() const { return kind == Kind::dictionary; }
    /// The value of a dictionary's key, or null. It looks at each entry in turn.
    const Value* find(std::string_view key) const;
};

struct Entry {
    std::string key;
    Location where; ///< Of the key.
    Value value;
};

/// "a string", "an array" and so on, for messages.
std::string_view describe(Kind kind);

/// What a copy costs: the number of values in it, where a key or a text adds one for each 128 bytes.
std::size_t weight(const Value& value);

/// Lays `changes` over `base`: dictionaries are merged key by key, a dictionary whose keys are all positions in an
/// array changes those items, and anything else is replaced.
void overlay(Value& base, const Value& changes);

} // namespace mindstack::plist
