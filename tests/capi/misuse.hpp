// Given one good call of a function, tries each mistake that its parameters allow. What they allow follows from their
// types, and from their names in the header.
#pragma once

#include <boost/test/unit_test.hpp>

#include <fstream>
#include <functional>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "host.h"

namespace misuse {

using Parameters = std::vector<std::string>;

/// The names of the parameters of each function in the header that returns a status.
inline std::map<std::string, Parameters> read_header() {
    std::stringstream text;
    text << std::ifstream(MINDSTACK_SOURCE_DIR "/capi/include/mindstack.h").rdbuf();
    const std::string header = text.str();
    const std::regex function(R"(\bmst_status\s+(mst_\w+)\(([^;]*);)"), name(R"((\w+)[,)])");
    std::map<std::string, Parameters> functions;
    for (std::sregex_iterator found(header.begin(), header.end(), function), end; found != end; ++found) {
        const std::string list = (*found)[2];
        functions[(*found)[1]] = {std::sregex_token_iterator(list.begin(), list.end(), name, 1), {}};
    }
    return functions;
}

/// As an argument: room for a result, or a capacity that is enough.
inline constexpr struct Room {
} room;
/// A pointer that may be null.
template <class T>
struct Optional {
    T value;
};
/// An agent, or a capacity, for which what is elsewhere a mistake has another status.
template <class T>
struct Unless {
    T value;
    mst_status status;
};

template <class T>
struct Argument {
    T good;
    bool is_optional = false;
    std::optional<mst_status> status;

    template <std::convertible_to<T> Given>
    Argument(Given value) : good(static_cast<T>(value)) {}
    template <class Given>
    Argument(Optional<Given> given) : Argument(given.value) {
        is_optional = true;
    }
    template <class Given>
    Argument(Unless<Given> given) : Argument(given.value) {
        status = given.status;
    }
    Argument(Room /*room*/) {
        constexpr std::size_t items = 10000, largest_item = 128;
        static std::vector<std::uint64_t> memory(items * largest_item / sizeof(std::uint64_t));
        if constexpr (std::is_pointer_v<T>)
            good = reinterpret_cast<T>(memory.data());
        else
            good = items;
    }
};

/// A borrowed function. The table makes over a thousand, and as many kinds of std::function take minutes to check.
template <class... Given>
class Call {
public:
    template <class Function>
    Call(const Function& function)
        : function_(&function), run_([](const void* held, Given... given) -> mst_status {
              return (*static_cast<const Function*>(held))(given...);
          }) {}
    mst_status operator()(Given... given) const { return run_(function_, given...); }

private:
    const void* function_;
    mst_status (*run_)(const void*, Given...);
};

class Table {
public:
    const std::map<std::string, Parameters> header = read_header();
    std::set<std::string> tried;
    mst_agent stale = 0;
    /// Runs its argument inside a callback of `world`.
    std::function<void(const std::function<void()>&)> in_callback;

    template <class... P>
    void row(const std::string& function, mst_status (*call)(P...), std::type_identity_t<Argument<P>>... arguments) {
        tried.insert(function);
        const std::tuple<P...> good{arguments.good...};
        [&]<std::size_t... i>(std::index_sequence<i...>) {
            const auto with = [&](auto index) {
                return [&](auto value) {
                    std::tuple<P...> changed = good;
                    std::get<decltype(index)::value>(changed) = value;
                    return std::apply(call, changed);
                };
            };
            (spoil<P>(function, header.at(function).at(i), arguments, with(std::integral_constant<std::size_t, i>{})),
             ...);
        }(std::index_sequence_for<P...>{});
        try_unspoiled(function, (std::is_same_v<P, mst_world*> || ...), [&] { return std::apply(call, good); });
    }

private:
    void try_unspoiled(const std::string& function, bool takes_world, Call<> call) const {
        if (takes_world && function != "mst_world_text")
            in_callback([&] { expect_status(function + " in a callback", MST_BUSY, call); });
        expect_status(function, MST_OK, call);
    }

    /// Nothing inside a hook, where the World cannot be asked.
    static std::vector<std::byte> saved() {
        static std::vector<std::byte> bytes(1 << 16);
        std::size_t size = 0;
        const mst_status status = mst_world_save(world, bytes.data(), bytes.size(), &size);
        BOOST_REQUIRE(status != MST_SHORT_BUFFER);
        return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(status == MST_OK ? size : 0)};
    }

    static void expect_status(const std::string& what, mst_status wanted, Call<> call) {
        const auto before = wanted == MST_OK ? std::vector<std::byte>() : saved();
        mst_random_fraction(nullptr, nullptr);
        const std::string earlier =
            what.starts_with("mst_random") || what.starts_with("mst_last") ? "" : mst_last_error();
        const mst_status status = call();
        const std::string message = mst_last_error();
        BOOST_TEST(status == wanted, what << " gave status " << status << ", not " << wanted << ": " << message);
        if (wanted == MST_OK) return;
        BOOST_TEST((!message.empty() && message != earlier), what << " gave no message");
        if (!what.starts_with("mst_last")) BOOST_TEST((saved() == before), what << " changed the World's save");
    }

    template <class T>
    void spoil(const std::string& function, const std::string& name, const Argument<T>& argument, Call<T> call) const {
        const auto give = [&](const char* mistake, T value, mst_status usual) {
            expect_status(function + ", with " + mistake + " for '" + name + "',",
                          value != T{} || !std::is_pointer_v<T> ? argument.status.value_or(usual) : usual,
                          [&] { return call(value); });
        };
        using Target = std::remove_cv_t<std::remove_pointer_t<T>>;
        if constexpr (std::is_pointer_v<T>) {
            if (!argument.is_optional) give("null", nullptr, MST_INVALID_ARGUMENT);
        }
        const char* const not_utf8 = "caf\xe9";
        if constexpr (std::is_same_v<T, const char*>) {
            give("invalid UTF-8", not_utf8, MST_INVALID_ARGUMENT);
        } else if constexpr (std::is_same_v<T, const char* const*>) {
            for (const char* text : {not_utf8, static_cast<const char*>(nullptr)})
                give("bad text", &text, MST_INVALID_ARGUMENT);
        } else if constexpr (std::is_same_v<T, const mst_file*>) {
            for (const mst_file file : {mst_file{not_utf8, "{}", 2}, {nullptr, "{}", 2}, {"a.plist", nullptr, 2}})
                give("a bad file", &file, MST_INVALID_ARGUMENT);
        } else if constexpr (std::is_same_v<T, const mst_arguments*>) {
            const mst_arguments arguments{.text = not_utf8};
            give("invalid UTF-8", &arguments, MST_INVALID_ARGUMENT);
        } else if constexpr (std::is_same_v<T, const mst_agent*>) {
            if (name == "agents" || name == "others") give("a stale id", &stale, MST_ROWS_SKIPPED);
        } else if constexpr (requires(T def) { def->size; }) {
            Target def = *argument.good;
            for (const std::uint32_t size : {0U, 13U, 4096U}) {
                def.size = size;
                if (!function.ends_with("_init")) give("a wrong size", &def, MST_INVALID_ARGUMENT);
            }
        } else if constexpr (std::is_integral_v<T>) {
            if (name == "agent" || name == "to" || name == "enemy" || name == "source" || name == "other" ||
                name == "target")
                give("a stale id", static_cast<T>(stale), MST_STALE_AGENT);
            if (name.ends_with("capacity")) give("a short buffer", 0, MST_SHORT_BUFFER);
            if (name.ends_with("stride")) give("overlapping rows", 1, MST_INVALID_ARGUMENT);
            if (name == "rules" || name == "format" || name == "stance" || name == "audience" || name == "outcome" ||
                name == "pace")
                give("an unlisted value", 256, MST_INVALID_ARGUMENT);
            if (name == "out_size" || (name == "size" && function.ends_with("_init")))
                for (const T size : {0, 13, 4096}) give("a wrong size", size, MST_INVALID_ARGUMENT);
        }
    }
};

} // namespace misuse
