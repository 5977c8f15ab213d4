// The input of the target, as a stream of choices.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string_view>

#include "mindstack.h"

namespace fuzz::c_api {

/// Hands out the input as choices. Once it has run out, every choice is the first.
class Choices {
public:
    std::string_view left;

    std::uint32_t byte() {
        if (left.empty()) return 0;
        const auto first = static_cast<std::uint8_t>(left.front());
        left.remove_prefix(1);
        return first;
    }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(byte() % count); }
    bool rarely() { return byte() >= 244; }
    template <class T>
    T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }
    template <class T>
    T* or_null(T* pointer) {
        return rarely() ? nullptr : pointer;
    }
    /// One of an enum's `count` values, or rarely none of them.
    std::uint32_t choice(std::uint32_t count) { return rarely() ? among({count, 256U, ~0U}) : below(count); }

    template <class Number = double>
    Number number() {
        using Limits = std::numeric_limits<Number>;
        const std::uint32_t code = byte();
        if (code < 232) return static_cast<Number>(code < 160 ? code % 9 / 8.0 : code - 160);
        return among<Number>({-1, 1e9, -1e20, 3e38, Limits::max(), Limits::lowest(), Limits::min(),
                              Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()});
    }
    mst_vec3 vector() { return {number<float>(), number<float>(), rarely() ? number<float>() : 0}; }
    const char* name(std::initializer_list<const char*> usual) {
        return rarely() ? among<const char*>({nullptr, "", "\xff", "unknown", "é\n", "Plain", "act"}) : among(usual);
    }
    const char* state() { return name({"Plain", "Owning", "errand", "detour", "duel", "rounds", "Searching"}); }
    const char* message() { return name({"GO", "HIT", "ENTER", "UPDATE"}); }
    const char* lane() { return name({"movement", "action"}); }
    const char* tag() { return name({"Player", "Landmark", "Busy"}); }
    const char* value() { return name({"mood", "health"}); }
    const char* faction() { return name({"watch", "thieves"}); }
    const char* entry() { return name({"food", "bed"}); }
    const char* world_value() { return name({"hour", "wood"}); }
    const char* relation() { return name({"opinion", "debt"}); }
    const char* purpose() { return name({"sit", "sit", "carry", ""}); }
};

} // namespace fuzz::c_api
