#include "moulds.hpp"

namespace mindstack::python {
namespace {

struct Moulds {
    Mould agent, state_context, task_context, command_context, batch, arguments, message, stimulus, task_result;
    py::handle task_id;
};
const Moulds* moulds = nullptr; // It is never freed, since a daemon thread may be in a hook when the program ends.

/// A command's name and its Arguments, if those have no subject or position. Both are immutable and belong to no World,
/// so they serve again. They are guarded by the GIL, and released only when another command takes their place.
struct KnownCommand {
    std::tuple<Symbol, Symbol, std::uint64_t> key;
    py::handle name, arguments;
};
std::array<KnownCommand, 64> known_commands;

} // namespace

Mould Mould::of(const py::dict& classes, const char* name) {
    Mould mould;
    mould.type_ = py::object(classes[name]).release();
    for (const py::handle base : mould.type_.attr("__mro__")[py::slice({}, {}, -1)]) {
        for (const py::handle slot : base.attr("__dict__").attr("get")("__slots__", py::tuple())) {
            const py::object member = base.attr(slot);
            if (!Py_IS_TYPE(member.ptr(), &PyMemberDescr_Type)) refuse_type("a slot must be a plain one", member);
            mould.offsets_.push_back(reinterpret_cast<PyMemberDescrObject*>(member.ptr())->d_member->offset);
        }
    }
    return mould;
}

py::object Mould::operator()(std::initializer_list<py::handle> values) const {
    auto* const type = reinterpret_cast<PyTypeObject*>(type_.ptr());
    if (values.size() != offsets_.size())
        throw py::type_error(std::string("the extension was built for other slots of ") + type->tp_name);
    auto made = py::reinterpret_steal<py::object>(type->tp_alloc(type, 0));
    if (!made) throw py::error_already_set();
    auto offset = offsets_.begin();
    for (const py::handle value : values)
        *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(made.ptr()) + *offset++) = value.inc_ref().ptr();
    return made;
}

void prepare_moulds(const py::dict& classes) {
    moulds = new Moulds{.agent = Mould::of(classes, "Agent"),
                        .state_context = Mould::of(classes, "StateContext"),
                        .task_context = Mould::of(classes, "TaskContext"),
                        .command_context = Mould::of(classes, "CommandContext"),
                        .batch = Mould::of(classes, "Batch"),
                        .arguments = Mould::of(classes, "Arguments"),
                        .message = Mould::of(classes, "Message"),
                        .stimulus = Mould::of(classes, "Stimulus"),
                        .task_result = Mould::of(classes, "TaskResult"),
                        .task_id = py::object(classes["TaskId"]).release()};
}

py::object HookObjects::function(std::uint32_t hook) const { return owner_.attr("hooks"_name)[py::int_(hook)]; }

py::object HookObjects::object(std::uintptr_t address) const { return owner_.attr("objects"_name)[py::int_(address)]; }

py::object HookObjects::agent(AgentId id) const {
    return id == AgentId::none ? py::none() : moulds->agent({py::cast(id), owner_, facade_});
}

template <class Record>
py::object HookObjects::record(const Mould& mould, const AgentContext& ctx, Record record) const {
    const auto convert = [&]<class Field>(const Field& field) -> py::object {
        if constexpr (std::is_same_v<Field, AgentId>)
            return agent(field);
        else if constexpr (std::is_same_v<Field, Symbol>)
            return to_text(ctx.text(field));
        else if constexpr (std::is_same_v<Field, Name>)
            return to_text(ctx.text(field.symbol));
        else if constexpr (std::is_same_v<Field, TaskId>)
            return call_python(moulds->task_id, py::make_tuple(field));
        else
            return py::cast(field);
    };
    return std::apply([&](const auto&... field) { return mould({convert(field)...}); }, fields(record));
}

py::object HookObjects::context(const StateContext& ctx) const {
    return moulds->state_context({agent(ctx.self()), owner_, token_, facade_});
}

py::object HookObjects::context(const TaskContext& ctx) const {
    return moulds->task_context({agent(ctx.self()), owner_, token_, facade_});
}

py::object HookObjects::context(const CommandContext& ctx) const {
    const Command& row = ctx.row();
    const bool is_aimed = row.subject != AgentId::none || row.has_position;
    const std::tuple key{row.name, row.text, __builtin_bit_cast(std::uint64_t, row.number)};
    KnownCommand& known = known_commands[(row.name.value ^ row.text.value) % known_commands.size()];
    py::object name, arguments;
    if (!is_aimed && known.name && known.key == key) {
        name = py::reinterpret_borrow<py::object>(known.name);
        arguments = py::reinterpret_borrow<py::object>(known.arguments);
    } else {
        const std::optional<Vec3> position = row.has_position ? std::optional(row.position) : std::nullopt;
        name = to_text(ctx.text(row.name));
        arguments = record(moulds->arguments, ctx, Arguments{row.text, row.number, row.subject, position});
        if (!is_aimed) {
            const KnownCommand old = std::exchange(known, {key, name.inc_ref(), arguments.inc_ref()});
            old.name.dec_ref();
            old.arguments.dec_ref();
        }
    }
    return moulds->command_context({agent(ctx.self()), owner_, token_, facade_, arguments, name});
}

py::object HookObjects::batch(const AgentBatch& batch, py::handle name, py::handle text) const {
    return moulds->batch({to_buffer(batch.agents()), to_buffer(batch.keys()), name, py::float_(batch.number()),
                          py::int_(batch.size()), text, token_, facade_});
}

py::object HookObjects::argument(const AgentContext& ctx, const Message& message) const {
    return record(moulds->message, ctx, message);
}

py::object HookObjects::argument(const AgentContext& ctx, const Stimulus& stimulus) const {
    return record(moulds->stimulus, ctx, stimulus);
}

py::object HookObjects::argument(const AgentContext& ctx, const TaskResult& result) const {
    return record(moulds->task_result, ctx, result);
}

} // namespace mindstack::python
