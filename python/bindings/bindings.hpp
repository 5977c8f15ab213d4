// What the binding units share. It imports `mindstack`, so no #include may follow it.
#pragma once

#include "daemons.hpp"
// This one comes last, since it imports.
#include "casters.hpp"

namespace mindstack::python {

void bind_facts(py::module_& module);
void bind_library(py::module_& module);
void bind_world(py::module_& module);
void bind_contexts(py::module_& module);
void bind_batches(py::module_& module);
void bind_lint(py::module_& module);
void bind_outline(py::module_& module);
void bind_recorder(py::module_& module);
void bind_sandbox(py::module_& module);

/// Calls the function of that name in python/mindstack/_runtime/hooks.py.
py::object call_package(const char* function, const py::tuple& arguments);

/// `_core.World`: a World, with the guards that Python needs around it.
///
/// C++ holds no strong reference to a hook. The hooks and the objects of Python States belong to the facade, a
/// `mindstack.World`, where the garbage collector can see them. The package finds them there by number.
class WorldBox {
public:
    bool runs_python = false;    ///< Some hook may run, so the GIL is kept.
    bool reports_events = false; ///< The package hears of events after each call.
    /// The memory of drained rows that Python has finished with.
    const std::shared_ptr<std::vector<Command>> spare_rows = std::make_shared<std::vector<Command>>();
    /// Events that have been reported and not yet drained. They have left the World, so they are in no save or hash.
    Backlog<Event> reported_events;

    explicit WorldBox(const py::object& facade) : facade_(facade) {}
    WorldBox(const WorldBox&) = delete;
    WorldBox& operator=(const WorldBox&) = delete;

    /// Gives the box its World. The pointer may share the ownership of something that holds the World.
    void open(const std::function<std::shared_ptr<World>()>& make);
    /// The facade is passed because weak references are cleared before a cycle is finalized.
    void close(const py::object& facade);
    /// Closes it unless it is in a call. From then on, a daemon thread that calls it ends quietly, by SystemExit.
    void close_at_exit(const py::object& facade);
    /// The way to use the World. It refuses a hook, a second thread and a closed World, and when `work` has finished
    /// it raises what a hook raised. `work` must return a Python object.
    py::object run(const std::function<py::object(World&)>& work);
    /// The same for `work` that changes nothing. Inside a host input or a batch, the core decides what may be read.
    py::object read(const std::function<py::object(World&)>& work);
    /// Inside `run`: does long work that touches no Python object, without the GIL if no hook can run.
    template <class Work>
    auto unlocked(Work work) {
        std::optional<WithoutGil> release;
        if (!runs_python) release.emplace();
        return work();
    }
    /// Also allowed inside a hook.
    std::string_view text(Symbol symbol);
    /// Also allowed inside a hook.
    std::vector<Symbol> tag_names();

    /// The box whose `run` is innermost on this thread.
    static WorldBox& current();
    /// Runs `call(facade)`. What it raises is kept for `run`, and the core sees an ordinary exception.
    void with_facade(const std::function<void(const py::object& facade)>& call);
    /// Runs hooks whose exceptions only the core is to see. Ctrl-C is still kept for `run`.
    void without_raising(const std::function<void()>& hooks);
    /// How often Ctrl-C has ended a hook in this call. The first time skips the remaining thinks.
    int interrupts() const { return interrupts_; }
    /// A second Ctrl-C gives up on every hook, so this throws.
    void skip_if_given_up() const {
        if (interrupts_ > 1) throw std::runtime_error("it was skipped after Ctrl-C");
    }

private:
    void guard(const std::function<void()>& work);
    void refuse_if_busy() const;
    /// Moves the World's events to `reported_events`, and gives them all, even those that find no room there.
    std::vector<Event> take_events();
    World* readable_world() const { return world_ ? world_.get() : ending_; }
    /// Only for threads other than the one that is ending the program.
    bool was_closed_by_exit() const { return exiting_thread_ && *exiting_thread_ != std::this_thread::get_id(); }

    py::weakref facade_;
    py::handle closing_facade_;
    std::optional<std::thread::id> user_, exiting_thread_;
    std::optional<py::error_already_set> raised_;
    int interrupts_ = 0;
    World* ending_ = nullptr;      ///< While `close` has its States exit, since their commands may read it.
    std::shared_ptr<World> world_; // Last, since ending it calls hooks.
};

/// The context of the hook of `box` that is innermost on this thread, if there is one.
AgentContext* running_context(const WorldBox& box);
/// Whether the hook that is innermost on this thread is a host input or a batch callback of `box`.
bool is_in_input(const WorldBox& box);

/// The calls of `_core.World` for blackboards, world values, relations, claims and expressions.
void bind_ties(py::class_<WorldBox>& type);
/// Those for awareness, the scales of the senses, and answers to queries.
void bind_senses(py::class_<WorldBox>& type);
/// Those for routes and their waypoints.
void bind_routes(py::class_<WorldBox>& type);

/// A Recollection as a row of a NumPy array, which cannot hold a std::optional.
struct RecollectionRow {
    AgentId agent = AgentId::none;
    double time = 0;
    Vec3 position;
    bool has_position = false;
};

// Stand-ins that call the facade's hook of that number.
Factory python_state(std::uint32_t hook);
Factory python_task(std::uint32_t hook);
CommandCallback python_command(std::uint32_t hook);
BatchCallback python_batched_command(std::uint32_t hook);
BatchCallback python_batched_state(std::uint32_t hook);
InputCallback python_input(std::uint32_t hook);
QueryCallback python_queries();
AnswerCallback python_answers();

/// A parameter as Python passes it.
template <class T>
struct Passed {
    using Type = T;
};
template <class T>
struct Passed<std::span<T>> {
    using Type = Rows<T>;
};

template <class T>
concept BulkRow = std::same_as<T, AgentId> || std::same_as<T, std::size_t> || std::same_as<T, Command> ||
                  std::same_as<T, Query> || std::same_as<T, TransitionInfo> || std::same_as<T, TraceRecord>;

/// Calls `work`, and converts its result: a buffer for bulk rows, and bytes for a save.
template <class Work>
py::object to_python(Work work) {
    using Result = std::remove_cvref_t<decltype(work())>;
    if constexpr (std::is_void_v<Result>) {
        work();
        return py::none();
    } else if constexpr (std::is_base_of_v<py::object, Result>) {
        return work();
    } else if constexpr (std::is_same_v<Result, std::vector<std::byte>>) {
        const Result bytes = work();
        return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    } else if constexpr (requires { requires BulkRow<typename Result::value_type>; }) {
        return to_buffer<typename Result::value_type>(work());
    } else if constexpr (requires(Result span) { span.subspan(0); }) {
        const Result items = work();
        return py::cast(std::vector(items.begin(), items.end()));
    } else {
        return py::cast(work());
    }
}

/// Stands for a member function, or for a function that takes the object first. `Wrapper::wrap<Object, Parameters...>`
/// makes the function that Python calls.
template <class Wrapper>
struct Adapter {
    template <class Result, class Object, class... Parameters, bool no_throw>
    auto operator()(Result (Object::*member)(Parameters...) noexcept(no_throw)) const {
        return Wrapper::template wrap<Object, typename Passed<Parameters>::Type...>(member);
    }
    template <class Result, class Object, class... Parameters>
    auto operator()(Result (Object::*member)(Parameters...) const) const {
        return Wrapper::template wrap<Object, typename Passed<Parameters>::Type...>(member);
    }
    template <class Result, class Object, class... Parameters>
    auto operator()(Result (*function)(Object&, Parameters...)) const {
        return Wrapper::template wrap<Object, typename Passed<Parameters>::Type...>(function);
    }
};

template <bool takes_long>
struct OnWorld {
    template <class Object, class... Parameters>
    static auto wrap(auto function) {
        return [function](WorldBox& box, Parameters... arguments) {
            const auto call = [&](World& world) {
                const auto work = [&] { return std::invoke(function, world, arguments...); };
                if constexpr (takes_long)
                    return to_python([&] { return box.unlocked(work); });
                else
                    return to_python(work);
            };
            constexpr bool only_reads = std::is_invocable_v<decltype(function), const World&, Parameters&...>;
            return only_reads && !takes_long ? box.read(call) : box.run(call);
        };
    }
};
/// These make a method of `_core.World` from a call on a World. A slow one may let go of the GIL.
inline constexpr Adapter<OnWorld<false>> quick;
inline constexpr Adapter<OnWorld<true>> slow;

} // namespace mindstack::python
