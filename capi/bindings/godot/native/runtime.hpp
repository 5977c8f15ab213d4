// What stands behind one MindstackWorld node: a Library, a World, and the default host.
#pragma once

#include "motion.hpp"
#include "perception.hpp"

#include <memory>
#include <stdexcept>
#include <thread>

namespace mindstack::godot {

/// Throws the library's reason for a failure. The binder prints it, and the script goes on.
inline void check(mst_status status) {
    if (status != MST_OK && status != MST_ROWS_SKIPPED) throw std::runtime_error(mst_last_error());
}

/// For a failure that the script reports itself: the reason, or "".
inline std::string reason_for(mst_status status) { return status == MST_OK ? "" : mst_last_error(); }

/// Gives a whole list from one of the calls that end with `out, capacity, count`.
template <class Item, class Call, class... Arguments>
std::vector<Item> list_of(Call call, Arguments... arguments) {
    std::size_t count = 0;
    check(call(arguments..., nullptr, 0, &count));
    std::vector<Item> items(count);
    check(call(arguments..., items.data(), count, &count));
    return items;
}

/// A script gives a place as a Vector3, and none as null.
inline mst_bool read_place(const Variant& place, mst_vec3& out) {
    if (place.type() != GDEXTENSION_VARIANT_TYPE_VECTOR3) return 0;
    out = place.vector();
    return 1;
}
inline Variant place_or_null(mst_vec3 place, mst_bool is_there) { return is_there != 0 ? Variant(place) : Variant(); }

inline mst_payload payload_of(mst_agent sender, mst_agent subject, const Variant& place, double number) {
    mst_payload payload{.sender = sender, .subject = subject, .number = number};
    payload.has_position = read_place(place, payload.position);
    return payload;
}

/// The hook of a script's State or Task that is running. All is null outside one.
struct Hook {
    mst_agent agent = 0;
    mst_context* context = nullptr;
    mst_state_context* state = nullptr;
};

class Debugger {
public:
    virtual ~Debugger() = default;
    virtual std::string address() = 0;
    /// Returns whether to tick.
    virtual bool serve(mst_world* world) = 0;
};
/// Throws if the port is taken, or this is the library for release exports.
std::unique_ptr<Debugger> start_debugger(std::uint32_t port);

class Runtime {
public:
    Runtime() = default;
    Runtime(const Runtime&) = delete;
    ~Runtime();

    /// Both throw if there is none yet.
    mst_library* library() const;
    mst_world* world() const;

    /// Begins a new Library. The World keeps its definitions until `link`.
    void begin_library();
    /// Makes the World, or reloads it. Returns the reason for a failure, or "".
    std::string link(std::uint64_t seed, float units_per_metre);

    /// Throws while a script is being called, since the World and the bodies are then being walked.
    void require_idle() const;
    /// The context, if this agent's own hook is running.
    mst_context* context_of(mst_agent agent) const { return agent == hook.agent ? hook.context : nullptr; }
    Body& body_of(mst_agent agent);
    Variant text_of(mst_symbol symbol) const;

    /// Marks a stretch in which scripts may run, though the runtime is at work.
    class Busy {
    public:
        explicit Busy(Runtime& runtime, Hook hook = {});
        Busy(const Busy&) = delete;
        ~Busy();

    private:
        Runtime& runtime_;
        Hook outer_;
    };
    bool is_busy() const { return busy_depth_ > 0; }
    /// While the World is being destroyed, its nodes have gone, so no script is called.
    bool is_closing() const { return is_closing_; }

    const std::thread::id thread = std::this_thread::get_id();
    Hook hook;
    Stage stage;
    Motion motion{stage};
    Perception perception{stage};
    std::unique_ptr<Debugger> debugger;
    /// Seconds inside the latest tick, without the engine's answers.
    double thinking_cost = 0;

private:
    mst_library* library_ = nullptr;
    mst_world* world_ = nullptr;
    int busy_depth_ = 0;
    bool is_closing_ = false;
};

} // namespace mindstack::godot
