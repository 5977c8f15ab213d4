#include "bindings.hpp"

namespace mindstack::python {
namespace {

thread_local WorldBox* innermost_box = nullptr;

/// A question that the running hook's context answers, if there is one, so that handles can be read inside hooks.
template <class Result, class... Parameters>
auto readable(Result (World::*outside)(Parameters...) const, Result (AgentContext::*inside)(Parameters...) const) {
    return [=](WorldBox& box, Parameters... arguments) {
        if (const AgentContext* context = running_context(box)) return py::cast((context->*inside)(arguments...));
        return box.read([&](World& world) { return py::cast((world.*outside)(arguments...)); });
    };
}

/// Binds such a question about one agent as a plain method, since pybind11's dispatch costs more than the answer.
template <auto outside, auto inside>
void def_readable(py::class_<WorldBox>& type, const char* name) {
    const PyCFunction answer = [](PyObject* self, PyObject* agent) -> PyObject* {
        try {
            return readable(outside, inside)(py::cast<WorldBox&>(self), py::cast<AgentId>(agent)).release().ptr();
        } catch (...) {
            py::detail::try_translate_exceptions();
            return nullptr;
        }
    };
    static PyMethodDef method{name, answer, METH_O, "(self: World, agent: int)"};
    PyObject* const descriptor = PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(type.ptr()), &method);
    if (descriptor == nullptr) throw py::error_already_set();
    type.attr(name) = py::reinterpret_steal<py::object>(descriptor);
}

/// An exception's type and text. Its notes are left out, since they quote the faults of the Worlds that it has left.
std::string describe(py::handle exception) {
    const std::string type = Py_TYPE(exception.ptr())->tp_name;
    try {
        const py::object text = call_python(py::type::handle_of(py::str()), py::make_tuple(exception));
        const auto bytes =
            call_python(text.attr("encode"), py::make_tuple("utf-8", "backslashreplace")).cast<std::string>();
        return bytes.empty() ? type : type + ": " + bytes;
    } catch (const py::error_already_set&) {
        return type + ": its __str__ failed";
    }
}

/// As `HostOptions.fields` in the package gives them. The first two flags say which callback there is.
using PythonOptions = std::tuple<std::uint32_t, bool, bool, bool, std::uint32_t, bool, std::optional<Settings>>;

HostOptions host_options(const PythonOptions& options) {
    const auto [threads, answers_queries, gives_answers, path_queries, query_budget, reports_transitions, save_limits] =
        options;
    return {.threads = threads,
            .answer_queries = answers_queries ? python_queries() : QueryCallback(),
            .give_answers = gives_answers ? python_answers() : AnswerCallback(),
            .path_queries = path_queries,
            .query_budget = query_budget,
            .reports_transitions = reports_transitions,
            .save_limits = save_limits};
}

using Ids = std::span<const AgentId>;

Skipped send_many(World& world, Ids agents, bool priority, const std::vector<std::string>& texts,
                  std::span<const Symbol> names, Ids senders, Ids subjects, std::span<const Vec3> positions,
                  std::span<const double> numbers, std::span<const IncidentId> incidents) {
    std::vector<Message> messages(
        std::max({names.size(), senders.size(), subjects.size(), positions.size(), numbers.size(), incidents.size()}));
    // A column has a row for each message, or one for all, or none.
    const auto fill = [&](auto column, auto member) {
        for (std::size_t row = 0; !column.empty() && row < messages.size(); ++row)
            messages[row].*member = column[std::min(row, column.size() - 1)];
    };
    fill(names, &Message::name);
    fill(senders, &Message::sender);
    fill(subjects, &Message::subject);
    fill(positions, &Message::position);
    fill(numbers, &Message::number);
    fill(incidents, &Message::incident);
    return world.send(agents, messages, std::vector<Name>(texts.begin(), texts.end()), priority);
}

/// Drained rows that NumPy uses where they lie. Their memory then goes back, for a later tick to fill.
struct DrainedRows {
    std::shared_ptr<std::vector<Command>> spare;
    std::vector<Command> rows;

    explicit DrainedRows(const WorldBox& box) : spare(box.spare_rows) { rows.swap(*spare); }
    DrainedRows(const DrainedRows&) = delete;
    DrainedRows& operator=(const DrainedRows&) = delete;
    ~DrainedRows() { spare->swap(rows); }
};

py::object drain_commands(WorldBox& box, std::size_t most) {
    // A few rows are copied, so that an array which is kept does not hold on to room for many.
    constexpr std::size_t many = 4096;
    return box.run([&](World& world) -> py::object {
        const std::size_t waiting = world.waiting_commands();
        if (waiting < many || waiting > most) return to_buffer(world.drain_commands(most));
        auto drained = std::make_unique<DrainedRows>(box);
        world.drain_commands_into(drained->rows);
        return py::memoryview(py::cast(std::move(drained)));
    });
}

/// Those that have been reported are older than those that are still in the World.
py::object drain_events(WorldBox& box, std::size_t most) {
    return box.run([&](World& world) {
        const std::span<const Event> older = box.reported_events.drain(most);
        const std::span<const Event> newer = world.drain_events(most - older.size());
        std::vector<Event> events(older.begin(), older.end());
        events.insert(events.end(), newer.begin(), newer.end());
        return py::cast(std::move(events));
    });
}

py::object waiting_events(WorldBox& box) {
    return box.run(
        [&](World& world) { return py::cast(box.reported_events.waiting().size() + world.waiting_events()); });
}

py::object reported_events(WorldBox& box) {
    return to_python([&] { return box.reported_events.waiting(); });
}

/// For a World that has just been unpickled.
void restore_reported_events(WorldBox& box, const std::vector<Event>& events) {
    box.reported_events.limit = events.size();
    for (const Event& event : events) box.reported_events.add(event);
}

void bind_lifetime(py::class_<WorldBox>& type) {
    type.def(py::init<const py::object&>())
        .def_readwrite("runs_python", &WorldBox::runs_python)
        .def_readwrite("reports_events", &WorldBox::reports_events)
        .def("create",
             [](WorldBox& box, const Library& library, const Settings& settings, const PythonOptions& options) {
                 box.open([&] { return std::make_shared<World>(library, settings, host_options(options)); });
             })
        .def("close", &WorldBox::close)
        .def("close_at_exit", &WorldBox::close_at_exit)
        .def("settings", quick(&World::settings))
        .def("warnings", quick(&World::warnings))
        .def("time", quick(&World::time))
        .def("tick", slow(&World::tick))
        .def("symbol", quick(&World::symbol))
        .def("text", [](WorldBox& box, Symbol symbol) { return to_text(box.text(symbol)); })
        .def("spawn", quick(py::overload_cast<Name, const Spawn&>(&World::spawn)))
        .def("spawn_many",
             quick(py::overload_cast<Name, const Spawn&, std::span<AgentId>, std::span<const Vec3>,
                                     std::span<const Vec3>, std::span<const std::uint64_t>>(&World::spawn)))
        .def("remove", quick(py::overload_cast<AgentId>(&World::remove)))
        .def("remove_many", quick(py::overload_cast<Ids>(&World::remove)))
        .def("set_archetype", quick(py::overload_cast<AgentId, Name>(&World::set_archetype)))
        .def("set_archetype_many", quick(py::overload_cast<Ids, Name>(&World::set_archetype)))
        .def("agent_count", quick(&World::agent_count))
        .def("agents", quick(&World::agents))
        .def("find", quick(&World::find));
}

void bind_columns(py::class_<WorldBox>& type) {
    def_readable<&World::is_alive, &AgentContext::is_alive>(type, "is_alive");
    def_readable<&World::key, &AgentContext::key>(type, "key");
    def_readable<&World::position, &AgentContext::position>(type, "position");
    def_readable<&World::facing, &AgentContext::facing>(type, "facing");
    def_readable<&World::alert_level, &AgentContext::alert_level>(type, "alert_level");
    type.def("value", readable(&World::value, &AgentContext::value))
        .def("has_tag", readable(&World::has_tag, &AgentContext::has_tag))
        .def("light", quick(&World::light))
        .def("tags", quick(&World::tags))
        .def("faction", quick(&World::faction))
        .def("tag_names", &WorldBox::tag_names)
        .def("value_names", quick(&World::value_names))
        .def("set_position", quick(&World::set_position))
        .def("set_facing", quick(&World::set_facing))
        .def("set_light", quick(&World::set_light))
        .def("set_value", quick(&World::set_value))
        .def("set_tag", quick(&World::set_tag))
        .def("set_faction", quick(&World::set_faction))
        .def("keys", quick(&World::keys))
        .def("positions", quick(&World::positions))
        .def("facings", quick(&World::facings))
        .def("lights", quick(&World::lights))
        .def("values", quick(&World::values))
        .def("have_tag", quick(&World::have_tag))
        .def("factions", quick(&World::factions))
        .def("alert_levels", quick(&World::alert_levels))
        .def("top_states", quick(&World::top_states))
        .def("set_positions", quick(&World::set_positions))
        .def("set_facings", quick(&World::set_facings))
        .def("set_lights", quick(&World::set_lights))
        .def("set_values", quick(&World::set_values))
        .def("set_tags", quick(&World::set_tags))
        .def("set_factions", quick(&World::set_factions))
        .def("set_alert_levels", quick(&World::set_alert_levels))
        .def("shift_origin", quick(&World::shift_origin))
        .def("set_think_interval", quick(&World::set_think_interval))
        .def("set_dormant", quick(&World::set_dormant))
        .def("stance", quick(&World::stance))
        .def("set_stance", quick(&World::set_stance));
}

void bind_host(py::class_<WorldBox>& type) {
    type.def("post", quick(py::overload_cast<AgentId, Name, const Payload&>(&World::post)))
        .def("send_priority", quick(py::overload_cast<AgentId, Name, const Payload&>(&World::send_priority)))
        .def("send_many", quick(send_many))
        .def("control_machine", quick(&World::control_machine))
        .def("fix_draws", quick(&World::fix_draws))
        .def("drain_commands", drain_commands)
        .def("drain_queries", quick(&World::drain_queries))
        .def("drain_events", drain_events)
        .def("reported_events", reported_events)
        .def("restore_reported_events", restore_reported_events)
        .def("waiting_commands", quick(&World::waiting_commands))
        .def("waiting_queries", quick(&World::waiting_queries))
        .def("waiting_events", waiting_events)
        .def("drain_transitions", quick(&World::drain_transitions))
        .def("waiting_transitions", quick(&World::waiting_transitions))
        .def("lanes", quick(&World::lanes))
        .def("finish_tasks",
             quick(+[](World& world, std::span<const TaskId> tasks, const std::vector<TaskOutcome>& outcomes) {
                 world.finish_tasks(tasks, outcomes);
             }))
        .def("open_host_tasks", quick(&World::open_host_tasks))
        .def("set_alert_level", quick(&World::set_alert_level))
        .def("raise_alert_to", quick(&World::raise_alert_to))
        .def("add_alert", quick(&World::add_alert))
        .def("set_enemy", quick(&World::set_enemy))
        .def("set_home", quick(&World::set_home))
        .def("make_sound", quick(&World::make_sound))
        .def("raise_stimulus", quick(&World::raise_stimulus));
}

/// Room for neighbors that is made without the GIL, and that NumPy then holds without a copy.
struct NeighborMemory {
    std::unique_ptr<std::byte[]> bytes = std::make_unique<std::byte[]>(0);
    std::size_t size = 0;

    template <class Entry>
    NeighborRoom<Entry> room() {
        return [this](std::size_t entries) {
            size = entries * sizeof(Entry);
            bytes = std::make_unique_for_overwrite<std::byte[]>(size);
            return std::span(reinterpret_cast<Entry*>(bytes.get()), entries);
        };
    }
    py::memoryview release() { return {py::cast(std::move(*this))}; }
};

py::object all_neighbors(WorldBox& box) {
    return box.run([&](World& world) {
        const std::vector<AgentId> agents = world.agents();
        std::vector<std::uint32_t> offsets(agents.size() + 1);
        NeighborMemory neighbors;
        box.unlocked([&] { world.write_all_neighbors(offsets, neighbors.room<AgentId>()); });
        return py::make_tuple(to_buffer<AgentId>(agents), to_buffer<std::uint32_t>(offsets), neighbors.release());
    });
}

py::object neighbor_rows(WorldBox& box, Rows<const AgentId> given, Rows<std::uint32_t> offsets) {
    // Another thread could change the caller's array once the GIL is gone.
    const std::vector agents(given.begin(), given.end());
    return box.run([&](World& world) {
        NeighborMemory rows;
        const Skipped skipped =
            box.unlocked([&] { return world.neighbor_rows(agents, offsets, rows.room<std::uint32_t>()); });
        return py::make_tuple(rows.release(), to_buffer<std::size_t>(skipped));
    });
}

void bind_inspection(py::class_<WorldBox>& type) {
    py::class_<NeighborMemory>(type, "_NeighborMemory", py::buffer_protocol()).def_buffer([](NeighborMemory& it) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(it.bytes.get()), static_cast<py::ssize_t>(it.size));
    });
    type.def("alert_index", quick(&World::alert_index))
        .def("memory", quick(&World::memory))
        .def("neighbors", quick(&World::neighbors))
        .def("all_neighbors", all_neighbors)
        .def("neighbor_rows", neighbor_rows)
        .def("agents_around", quick(&World::agents_around))
        .def("stack", quick(&World::stack))
        .def("inbox", quick(&World::inbox))
        .def("tasks", quick(&World::tasks))
        .def("running_nodes", quick(&World::running_nodes))
        .def("nodes", quick(&World::nodes))
        .def("archetype", quick(&World::archetype))
        .def("explain", quick(&World::explain))
        .def("label", quick(&World::label))
        .def("set_label", quick(&World::set_label))
        .def("why", quick(&World::why))
        .def("start_tracing", quick(&World::start_tracing))
        .def("stop_tracing", quick(&World::stop_tracing))
        .def("trace_count", quick(&World::trace_count))
        .def("trace", quick(&World::trace));
}

py::object first_difference(WorldBox& box, WorldBox& other) {
    return box.run([&](World& world) {
        const auto compare = [&](World& second) { return py::cast(world.first_difference(second)); };
        return &other == &box ? compare(world) : other.run(compare);
    });
}

void bind_saving(py::class_<WorldBox>& type) {
    type.def("create_from_save",
             [](WorldBox& box, const Library& library, Rows<const std::byte> save, const PythonOptions& options) {
                 box.open([&] { return std::make_shared<World>(World::load(library, save, host_options(options))); });
             })
        .def("save", slow(&World::save))
        .def("save_file", slow(&World::save_file))
        .def("load_in_place", quick(&World::load_in_place))
        .def("reload", quick(&World::reload))
        .def("reload_from",
             [](WorldBox& box, const Library& library, py::list adopted) {
                 // A hook's exception may follow a reload that has succeeded, so the list tells whether it has.
                 box.run([&](World& world) {
                     world.reload_from(library);
                     adopted.append(true);
                     return py::none();
                 });
             })
        .def("load_report", quick(&World::load_report))
        .def("snapshot", quick(&World::snapshot))
        .def("restore", quick(&World::restore))
        .def("state_hash", slow(&World::state_hash))
        .def("first_difference", first_difference)
        .def("export_agents", quick(&World::export_agents))
        .def("import_agents", quick(&World::import_agents));
}

} // namespace

WorldBox& WorldBox::current() {
    if (innermost_box == nullptr) throw std::runtime_error("a Python hook needs a World that Python made");
    return *innermost_box;
}

void WorldBox::refuse_if_busy() const {
    if (was_closed_by_exit()) {
        PyErr_SetNone(PyExc_SystemExit);
        throw py::error_already_set();
    }
    if (!user_) return;
    throw Error(ErrorCode::busy,
                *user_ == std::this_thread::get_id()
                    ? "a hook or callback cannot call its World; use its context. An input or a batch may only read it"
                    : "another thread is using this World; one thread may use it at a time");
}

void WorldBox::guard(const std::function<void()>& work) {
    refuse_if_busy();
    user_ = std::this_thread::get_id();
    interrupts_ = 0;
    WorldBox* const outer = std::exchange(innermost_box, this);
    std::exception_ptr refusal;
    std::vector<Event> events;
    try {
        run_or_sleep(work);
        if (reports_events && world_ && world_->waiting_events() != 0 && !facade_().is_none()) events = take_events();
    } catch (const std::exception&) {
        refusal = std::current_exception();
    }
    innermost_box = outer;
    user_.reset();

    std::optional<py::error_already_set> raised = std::exchange(raised_, std::nullopt);
    if (!events.empty())
        call_package("report_events", py::make_tuple(facade_(), events, raised ? raised->value() : py::none()));
    if (raised) throw std::move(*raised);
    if (refusal) std::rethrow_exception(refusal);
}

std::vector<Event> WorldBox::take_events() {
    const std::span<const Event> events = world_->drain_events();
    const std::size_t most = world_->settings().max_events;
    reported_events.limit = most + 1; // The last place is for the news that it is full.
    for (const Event& event : events) {
        if (reported_events.waiting().size() != most)
            reported_events.add(event);
        else
            reported_events.add({.kind = EventKind::dropped,
                                 .time = event.time,
                                 .message = "later events were dropped; drain them more often, or raise max_events"});
    }
    return {events.begin(), events.end()};
}

void WorldBox::open(const std::function<std::shared_ptr<World>()>& make) {
    guard([&] { world_ = make(); });
}

void WorldBox::close(const py::object& facade) {
    // A daemon thread may collect it, where SystemExit would be printed.
    if (was_closed_by_exit()) return;
    guard([&] {
        closing_facade_ = facade;
        ending_ = world_.get();
        world_.reset();
        ending_ = nullptr;
        closing_facade_ = {};
    });
}

void WorldBox::close_at_exit(const py::object& facade) {
    if (user_) return;
    exiting_thread_ = std::this_thread::get_id();
    close(facade);
}

py::object WorldBox::run(const std::function<py::object(World&)>& work) {
    py::object result;
    guard([&] {
        if (!world_) throw Error(ErrorCode::invalid_argument, "the World has been closed");
        result = work(*world_);
    });
    return result;
}

py::object WorldBox::read(const std::function<py::object(World&)>& work) {
    if (!is_in_input(*this)) return run(work);
    if (readable_world() == nullptr)
        throw Error(ErrorCode::busy, "the World is still being made, so an input or a batch cannot read it");
    return work(*readable_world());
}

std::string_view WorldBox::text(Symbol symbol) {
    if (const AgentContext* context = running_context(*this)) return context->text(symbol);
    if (user_ != std::this_thread::get_id()) refuse_if_busy();
    return readable_world() != nullptr ? readable_world()->text(symbol) : "";
}

std::vector<Symbol> WorldBox::tag_names() {
    if (running_context(*this) == nullptr && user_ != std::this_thread::get_id()) refuse_if_busy();
    return readable_world() != nullptr ? readable_world()->tag_names() : std::vector<Symbol>();
}

void WorldBox::with_facade(const std::function<void(const py::object& facade)>& call) {
    const py::object facade = closing_facade_ ? py::reinterpret_borrow<py::object>(closing_facade_) : facade_();
    if (facade.is_none()) throw std::runtime_error("the World is gone");
    try {
        run_or_sleep([&] { call(facade); });
    } catch (py::error_already_set& error) {
        const bool interrupted = !error.matches(PyExc_Exception);
        interrupts_ += interrupted ? 1 : 0;
        if (!raised_ || interrupted) raised_ = error;
        throw std::runtime_error(describe(error.value()));
    }
}

void WorldBox::without_raising(const std::function<void()>& hooks) {
    const auto before = raised_;
    const int interrupts = interrupts_;
    try {
        hooks();
    } catch (const std::runtime_error&) {
        if (interrupts_ == interrupts) raised_ = before;
        throw;
    }
}

void bind_world(py::module_& module) {
    py::class_<Snapshot>(module, "Snapshot").def(py::init<>()).def("size", &Snapshot::size);
    py::class_<DrainedRows>(module, "_DrainedRows", py::buffer_protocol()).def_buffer([](DrainedRows& drained) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(drained.rows.data()),
                               static_cast<py::ssize_t>(drained.rows.size() * sizeof(Command)));
    });
    py::class_<WorldBox> type(module, "World");
    bind_lifetime(type);
    bind_columns(type);
    bind_ties(type);
    bind_senses(type);
    bind_routes(type);
    bind_host(type);
    bind_inspection(type);
    bind_saving(type);
}

} // namespace mindstack::python
