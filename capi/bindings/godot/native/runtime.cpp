#include "runtime.hpp"

#include <utility>

namespace mindstack::godot {

Runtime::~Runtime() {
    is_closing_ = true;
    debugger.reset();
    mst_world_destroy(world_);
    mst_library_destroy(library_);
}

mst_library* Runtime::library() const {
    if (library_ == nullptr) throw std::logic_error("no definitions have been read");
    return library_;
}

mst_world* Runtime::world() const {
    if (world_ == nullptr) throw std::logic_error("the MindstackWorld is not running; see its `error`");
    return world_;
}

void Runtime::begin_library() {
    require_idle();
    mst_library* made = nullptr;
    check(mst_library_create(&made));
    mst_library_destroy(std::exchange(library_, made));
}

std::string Runtime::link(std::uint64_t seed, float units_per_metre) {
    require_idle();
    if (world_ != nullptr) return reason_for(mst_world_reload_from(world_, library()));
    mst_settings_def settings;
    check(mst_settings_def_init(&settings, sizeof settings));
    settings.seed = seed;
    settings.up = MST_AXIS_Y;
    settings.units_per_metre = stage.units_per_metre = units_per_metre;
    mst_host_def host;
    check(mst_host_def_init(&host, sizeof host));
    host.user = this;
    host.save_limits = &settings;
    host.path_queries = host.reports_transitions = 1;
    host.give_answers = [](void* user, const mst_query* queries, mst_answer* answers, std::size_t count) -> mst_status {
        Perception& perception = static_cast<Runtime*>(user)->perception;
        for (std::size_t at = 0; at < count; ++at) perception.answer(queries[at], answers[at]);
        return MST_OK;
    };
    return reason_for(mst_world_create(library(), &settings, &host, &world_));
}

void Runtime::require_idle() const {
    if (is_busy())
        throw std::logic_error("this cannot be done from a State, a Task or an input, or while agents are being moved; "
                               "use call_deferred()");
}

Body& Runtime::body_of(mst_agent agent) {
    Body* const body = stage.find(agent);
    if (body == nullptr) throw std::invalid_argument("the agent is not in the world");
    return *body;
}

Variant Runtime::text_of(mst_symbol symbol) const {
    const char* text = "";
    check(mst_world_text(world(), symbol, &text));
    return text;
}

Runtime::Busy::Busy(Runtime& runtime, Hook hook) : runtime_(runtime), outer_(std::exchange(runtime.hook, hook)) {
    ++runtime_.busy_depth_;
}

Runtime::Busy::~Busy() {
    --runtime_.busy_depth_;
    runtime_.hook = outer_;
}

} // namespace mindstack::godot
