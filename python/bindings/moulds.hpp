// Makes the objects that a hook is given without running Python code, which would take longer than most hooks do.
#pragma once

#include "bindings.hpp"

namespace mindstack::python {

template <std::size_t size>
struct Spelling {
    std::array<char, size> letters{};
    constexpr Spelling(const char (&text)[size]) { std::copy_n(text, size, letters.begin()); }
};

/// A str that is made once, so that looking it up as an attribute hashes nothing.
template <Spelling spelling>
py::handle operator""_name() {
    static const py::handle name = PyUnicode_InternFromString(spelling.letters.data());
    return name;
}

/// Makes objects of a class that has `__slots__` by filling those, so its `__init__` does not run.
class Mould {
public:
    /// For the class of that name in python/mindstack/_runtime/hooks.py, with the slots of its bases first.
    static Mould of(const py::dict& classes, const char* name);

    /// Takes a value for each slot.
    py::object operator()(std::initializer_list<py::handle> values) const;

private:
    py::handle type_;                 ///< It is never released, since a hook may run while Python shuts down.
    std::vector<Py_ssize_t> offsets_; ///< Of each slot, in bytes from the start of an object.
};

/// Takes the classes from the globals of hooks.py.
void prepare_moulds(const py::dict& classes);

/// Makes the objects for one call of a hook.
class HookObjects {
public:
    HookObjects(py::handle facade, std::uint64_t token)
        : facade_(facade), owner_(facade.attr("_owner"_name)), token_(py::int_(token)) {}

    /// The Library's function of that number.
    py::object function(std::uint32_t hook) const;
    /// The State or Task whose stand-in has that address.
    py::object object(std::uintptr_t address) const;

    py::object context(const StateContext& ctx) const;
    py::object context(const TaskContext& ctx) const;
    py::object context(const CommandContext& ctx) const;
    py::object batch(const AgentBatch& batch, py::handle name, py::handle text) const;

    /// What follows the context among a hook's arguments.
    py::object argument(const AgentContext& ctx, const Message& message) const;
    py::object argument(const AgentContext& ctx, const Stimulus& stimulus) const;
    py::object argument(const AgentContext& ctx, const TaskResult& result) const;
    py::object argument(const AgentContext& ctx, Symbol name) const { return to_text(ctx.text(name)); }
    py::object argument(const AgentContext& /*ctx*/, TaskOutcome outcome) const { return py::cast(outcome); }

private:
    /// None for no agent.
    py::object agent(AgentId id) const;
    template <class Record>
    py::object record(const Mould& mould, const AgentContext& ctx, Record record) const;

    py::handle facade_;
    py::object owner_, token_;
};

} // namespace mindstack::python
