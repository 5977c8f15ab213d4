export module mindstack.plist:fields;

import mindstack.std;
import mindstack.core;
import :value;

export namespace mindstack::plist {

/// A name that a definition mentions, and where, so that linking can point at it.
struct Mention {
    std::string name;
    Location where;

    inline explicit operator bool() const { return !name.empty(); }
};

/// The numbers that a key allows. The default keeps them within float's range.
struct Range {
    double lowest = -1e30;
    double highest = 1e30;
    bool above_lowest = false; ///< `lowest` itself is not allowed.
    bool whole = false;
};
inline constexpr Range non_negative{.lowest = 0};
inline constexpr Range positive{.lowest = 0, .above_lowest = true};
inline constexpr Range zero_to_one{.lowest = 0, .highest = 1};
inline constexpr Range a_count{.lowest = 0, .highest = 1e9, .whole = true};

// Each reader reports what is wrong and gives a harmless value, so that one load finds every mistake.
// `what` names the value in messages, as in "'radius'".
double read_number(const Value& value, std::string_view what, Diagnostics& found, Range range = {});
Mention read_name(const Value& value, std::string_view what, Diagnostics& found);
/// An array of names, or one name alone.
std::vector<Mention> read_names(const Value& value, std::string_view what, Diagnostics& found);
/// Three numbers.
Vec3 read_vector(const Value& value, std::string_view what, Diagnostics& found);
/// The position of a name among `choices`.
std::size_t read_choice(const Value& value, std::string_view what, Diagnostics& found,
                        std::span<const std::string_view> choices);
std::span<const Entry> read_entries(const Value& value, std::string_view what, Diagnostics& found);

/// A dictionary with known keys. Any other key is reported, with a "did you mean". An absent key gives the fallback.
class Fields {
public:
    /// `what` names the dictionary in messages, as in "archetype 'rat'".
    Fields(const Value& value, std::string what, Diagnostics& found, std::span<const std::string_view> keys);
    Fields(const Value& value, std::string what, Diagnostics& found, std::initializer_list<std::string_view> keys);

    inline const Value* find(std::string_view key) const { return value_.find(key); }
    /// Reports the key if it is absent.
    bool require(std::string_view key) const;
    /// The place of the key's value, or else of the dictionary.
    const Location& where(std::string_view key) const;

    double number(std::string_view key, double fallback, Range range = {}) const;
    inline float real(std::string_view key, float fallback, Range range = {}) const {
        return static_cast<float>(number(key, fallback, range));
    }
    /// true, false, yes, no, 1 or 0, in any letter case.
    bool flag(std::string_view key, bool fallback) const;
    Mention name(std::string_view key) const;
    std::vector<Mention> names(std::string_view key) const;
    Vec3 vector(std::string_view key, Vec3 fallback) const;
    /// The position of the key's value among `choices`; 0 if it is absent.
    std::size_t choice(std::string_view key, std::initializer_list<std::string_view> choices) const;
    std::span<const Value> items(std::string_view key) const;
    std::span<const Entry> entries(std::string_view key) const;

private:
    const Value& value_;
    std::string what_;
    Diagnostics& found_;
};

} // namespace mindstack::plist
