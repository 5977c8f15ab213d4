// The fuzz targets. libFuzzer calls them through fuzzer.cpp, and found_test.cpp replays the inputs that once failed.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// The library did not do as it promises.
struct BrokenPromise : std::logic_error {
    using std::logic_error::logic_error;
};

inline void require(bool holds, std::string_view promise, std::string_view detail = {}) {
    if (!holds) throw BrokenPromise(std::string(promise).append(detail.empty() ? "" : ": ").append(detail));
}

// Each takes any bytes, and gives false if they belong to another target.
bool openstep(std::string_view input);
bool xml(std::string_view input);
bool json(std::string_view input);
bool binary(std::string_view input);
/// A definitions file. A form feed starts another, whose name is the rest of that line.
bool link(std::string_view input);
/// The text of an expression, which is refused with its place or else gives one result however it is worked out.
bool expression(std::string_view input);
/// The save of a World, a group or a Sandbox. Its length and checksum need not be right.
bool save(std::string_view input);
/// Choices of C calls and their arguments, for the host and for its callbacks.
bool calls(std::string_view input);
/// Choices of C calls on a Sandbox of the manor, on its World and on a Monitor.
bool sandbox(std::string_view input);
/// Lines, each a request to a Monitor; and also a method, target, Host, Authorization and Origin, between tabs.
bool request(std::string_view input);

struct Target {
    std::string_view name;
    bool (*run)(std::string_view input);
};
inline constexpr std::array<Target, 10> targets{{{"openstep", openstep},
                                                 {"xml", xml},
                                                 {"json", json},
                                                 {"binary", binary},
                                                 {"link", link},
                                                 {"expression", expression},
                                                 {"save", save},
                                                 {"calls", calls},
                                                 {"sandbox", sandbox},
                                                 {"request", request}}};

/// Sound saves of Worlds and groups, for `save` to start from.
std::vector<std::string> sample_saves();

} // namespace fuzz
