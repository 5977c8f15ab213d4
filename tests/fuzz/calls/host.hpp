// Sequences of C calls, made by a host and by its callbacks. The input is the stream of all their choices.
// The inputs in found/calls depend on the order of those choices: give a new call a number that `default` has, and
// that none of those inputs uses.
// They also depend on arguments being evaluated from the left, as clang does; in another order they make other calls.
#pragma once

#include <array>

#include "caller.hpp"

namespace fuzz::c_api {

/// A hook's context, under each of its types. Using one of the wrong type must be refused.
struct Context {
    mst_context* base;
    void* handle;
};

/// All that the host has made and kept while it follows one input.
struct Host {
    Choices in;
    Promises promises;
    Caller caller{in, promises};

    std::array<mst_world*, 2> worlds{};
    std::array<mst_snapshot*, 2> snapshots{};
    std::array<std::uint64_t, 2> snapshot_hashes{};
    mst_library* edited = nullptr;
    mst_recorder* recorder = nullptr;
    std::vector<Context> contexts;
    std::vector<mst_query> queries;
    std::vector<char> save, group;
    mst_task task = 0;
    std::uint64_t calls = 0;
    int depth = 0, instances = 0, users = 0;
    bool quiet = false; ///< Callbacks only do their duty.
    bool was_edited = false;
};

/// The host of the input that is being followed. Callbacks need this, since their Library outlives each host.
Host& current();

/// Makes any call but a context's, and checks what it did.
void call_any(Host& host);
/// Its callbacks make no calls of their own meanwhile.
std::uint64_t hash_of(Host& host, mst_world* world);

// Each makes the call of that number.
mst_status change_world(Host& host, std::uint32_t number, mst_world* world);
mst_status read_world(Host& host, std::uint32_t number, mst_world* world);
mst_status call_on_handles(Host& host, std::uint32_t number, std::uint32_t place);
/// Makes a call on the context of a hook that is running.
mst_status call_context(Host& host);
// Each chooses a call about blackboards, world values, relations, claims or expressions.
mst_status change_ties(Host& host, mst_world* world);
mst_status read_ties(Host& host, mst_world* world);
mst_status call_ties_of_context(Host& host, Context lent, const mst_payload& load);
// Each chooses a call about senses, answers, waypoints, paths or transitions.
mst_status change_bearings(Host& host, mst_world* world);
mst_status read_bearings(Host& host, mst_world* world);
mst_status call_bearings_of_context(Host& host, mst_context* context, const mst_payload& load);

mst_status create_world(Host& host, std::uint32_t place, bool from_save = false);

} // namespace fuzz::c_api
