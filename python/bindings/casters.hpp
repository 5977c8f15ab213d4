// How the core's types cross into Python: ids and Symbols as ints, enums as words, structs as tuples and arrays as
// buffers. It imports `mindstack`, so no #include may follow it.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <structmember.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

import mindstack;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.senses;

namespace py = pybind11;

namespace mindstack::python {

/// A contiguous buffer of `T`. The package has already given it the right dtype.
template <class T>
struct Rows : std::span<T> {};

/// A copy that NumPy can own.
template <class T>
py::bytearray to_buffer(std::span<const T> rows) {
    return {reinterpret_cast<const char*>(rows.data()), rows.size_bytes()};
}

/// A message may quote a file that is not UTF-8.
inline py::str to_text(std::string_view text) {
    return py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

// Each struct's fields, in the order of its tuple. The package's dataclasses follow it.
inline auto fields(Diagnostic& it) {
    return std::tie(it.severity, it.file, it.line, it.column, it.message, it.excerpt);
}
inline auto fields(SourceFile& it) { return std::tie(it.name, it.bytes); }
inline auto fields(FlowRow& it) { return std::tie(it.child, it.outcome, it.next, it.ends); }
inline auto fields(CodeOptions& it) { return std::tie(it.check_alert_level, it.tuning, it.file, it.line); }
inline auto fields(Settings& it) {
    return std::tie(it.seed, it.rules, it.up, it.units_per_metre, it.update_interval, it.step_budget, it.max_commands,
                    it.max_events, it.max_neighbor_entries, it.buffered_queries);
}
inline auto fields(RecorderOptions& it) {
    return std::tie(it.interval, it.score_interval, it.max_bytes, it.trace_capacity, it.title);
}
inline auto fields(Spawn& it) {
    return std::tie(it.position, it.facing, it.key, it.tags, it.faction, it.values, it.route);
}
inline auto fields(Payload& it) { return std::tie(it.sender, it.subject, it.position, it.number, it.incident); }
inline auto fields(Message& it) {
    return std::tie(it.name, it.sender, it.subject, it.position, it.number, it.incident);
}
inline auto fields(FixedDraws& it) { return std::tie(it.roll, it.fraction); }
inline auto fields(NeighborFilter& it) { return std::tie(it.tag, it.stance); }
inline auto fields(Arguments& it) { return std::tie(it.text, it.number, it.subject, it.position); }
inline auto fields(TaskOptions& it) { return std::tie(it.timeout, it.keep); }
inline auto fields(TaskResult& it) { return std::tie(it.task, it.name, it.lane, it.outcome); }
inline auto fields(NodeInfo& it) {
    return std::tie(it.state, it.path, it.name, it.kind, it.text, it.decorators, it.where, it.index, it.parent);
}
inline auto fields(TaskInfo& it) { return std::tie(it.task, it.name, it.lane, it.owner, it.running, it.on_host); }
inline auto fields(Stimulus& it) {
    return std::tie(it.kind, it.subject, it.position, it.incident, it.add, it.raise_to, it.weight, it.makes_enemy,
                    it.is_new);
}
inline auto fields(Memory& it) {
    return std::tie(it.enemy, it.enemy_position, it.enemy_time, it.cause, it.cause_subject, it.cause_position,
                    it.cause_weight, it.cause_time, it.incident, it.home, it.home_facing);
}
inline auto fields(Recollection& it) { return std::tie(it.agent, it.position, it.time); }
inline auto fields(RelationInfo& it) { return std::tie(it.other, it.name, it.number, it.stance); }
inline auto fields(ClaimInfo& it) { return std::tie(it.holder, it.target, it.purpose, it.owner); }
inline auto fields(WaypointInfo& it) { return std::tie(it.position, it.wait, it.facing, it.action); }
inline auto fields(PathInfo& it) { return std::tie(it.metres, it.end, it.is_reachable, it.is_known); }
inline auto fields(SenseScales& it) { return std::tie(it.sight, it.hearing); }
inline auto fields(AwarenessInfo& it) { return std::tie(it.observer, it.target, it.level, it.is_seen); }
inline auto fields(SightReport& it) {
    return std::tie(it.obstacle, it.distance, it.range, it.angle, it.elevation, it.light, it.acuity, it.periphery,
                    it.visibility, it.clearness, it.awareness, it.text);
}
inline auto fields(StateInfo& it) {
    return std::tie(it.name, it.kind, it.rung, it.entered, it.machine, it.activity, it.suspended_machines, it.target);
}
inline auto fields(ArchetypeInfo& it) {
    return std::tie(it.name, it.rungs, it.thresholds, it.sight_range, it.field_of_view, it.neighbor_radius);
}
inline auto fields(Option::Consideration& it) { return std::tie(it.name, it.input, it.score); }
inline auto fields(Option& it) {
    return std::tie(it.behaviour, it.target, it.weight, it.momentum, it.score, it.wins, it.excluded, it.considerations);
}
inline auto fields(LoadReport& it) { return std::tie(it.agents, it.states_kept, it.states_dropped, it.notes); }
inline auto fields(Event& it) {
    return std::tie(it.kind, it.time, it.agent, it.key, it.state, it.file, it.line, it.message, it.label);
}

template <class T>
concept Record = requires(T& record) { python::fields(record); };

/// The number of `word` among `words`. Raises ValueError if it is not there.
int number_of_word(py::handle word, std::span<const std::string_view> words);
/// Raises a TypeError, as in "a name must be a str, not 7".
[[noreturn]] void refuse_type(const char* rule, py::handle given);
Vec3 read_vector(py::handle source);
py::object make_vector(Vec3 vector);

template <class Enum, const auto& words>
struct WordCaster {
    PYBIND11_TYPE_CASTER(Enum, py::detail::const_name("str"));
    bool load(py::handle source, bool /*convert*/) {
        value = static_cast<Enum>(number_of_word(source, words));
        return true;
    }
    static py::handle cast(Enum source, py::return_value_policy /*policy*/, py::handle /*parent*/) {
        return to_text(words.at(static_cast<std::size_t>(source))).release();
    }
};

/// For an enum that Python has as an IntEnum.
template <class Enum>
struct NumberCaster {
    PYBIND11_TYPE_CASTER(Enum, py::detail::const_name("int"));
    static py::handle cast(Enum source, py::return_value_policy /*policy*/, py::handle /*parent*/) {
        return PyLong_FromLong(static_cast<long>(source));
    }
};

template <class Id>
struct IdCaster {
    PYBIND11_TYPE_CASTER(Id, py::detail::const_name("int"));
    bool load(py::handle source, bool /*convert*/) {
        py::detail::make_caster<std::uint64_t> number;
        if (!number.load(source, false)) refuse_type("an id must be a whole number from 0 to 2**64 - 1", source);
        value = Id{static_cast<std::uint64_t>(number)};
        return true;
    }
    static py::handle cast(Id source, py::return_value_policy /*policy*/, py::handle /*parent*/) {
        return PyLong_FromUnsignedLongLong(__builtin_bit_cast(std::uint64_t, source));
    }
};

// The words of the enums that the core has none for, in the order of their values.
inline constexpr std::array<std::string_view, 3> axis_words{"x", "y", "z"};
inline constexpr std::array<std::string_view, 3> format_words{"openstep", "xml", "json"};
inline constexpr std::array<std::string_view, 3> status_words{"running", "succeeded", "failed"};

inline constexpr auto outcome_words = [] {
    std::array<std::string_view, std::size(words::task_outcomes)> texts;
    std::ranges::transform(words::task_outcomes, texts.begin(), &Name::text);
    return texts;
}();

} // namespace mindstack::python

namespace pybind11::detail {

namespace ms = mindstack;

// clang-format off
template <> struct type_caster<ms::AgentId> : ms::python::IdCaster<ms::AgentId> {};
template <> struct type_caster<ms::TaskId> : ms::python::IdCaster<ms::TaskId> {};
template <> struct type_caster<ms::IncidentId> : ms::python::IdCaster<ms::IncidentId> {};
template <> struct type_caster<ms::Symbol> : ms::python::IdCaster<ms::Symbol> {};
template <> struct type_caster<ms::Rules> : ms::python::WordCaster<ms::Rules, ms::rules_words> {};
template <> struct type_caster<ms::Axis> : ms::python::WordCaster<ms::Axis, ms::python::axis_words> {};
template <> struct type_caster<ms::Stance> : ms::python::WordCaster<ms::Stance, ms::stance_words> {};
template <> struct type_caster<ms::Severity> : ms::python::WordCaster<ms::Severity, ms::severity_words> {};
template <> struct type_caster<ms::TextFormat> : ms::python::WordCaster<ms::TextFormat, ms::python::format_words> {};
template <> struct type_caster<ms::TaskOutcome> : ms::python::WordCaster<ms::TaskOutcome, ms::python::outcome_words> {};
template <> struct type_caster<ms::TaskStatus> : ms::python::WordCaster<ms::TaskStatus, ms::python::status_words> {};
template <> struct type_caster<ms::StateKind> : ms::python::NumberCaster<ms::StateKind> {};
template <> struct type_caster<ms::EventKind> : ms::python::WordCaster<ms::EventKind, ms::event_kind_words> {};
template <> struct type_caster<ms::SightObstacle> : ms::python::WordCaster<ms::SightObstacle, ms::sight_obstacle_words> {};
// clang-format on

template <>
struct type_caster<ms::Name> {
    PYBIND11_TYPE_CASTER(ms::Name, const_name("str"));
    bool load(handle source, bool /*convert*/) {
        if (source.is_none()) return true;
        if (!PyUnicode_Check(source.ptr())) ms::python::refuse_type("a name must be a str", source);
        Py_ssize_t size = 0;
        const char* const text = PyUnicode_AsUTF8AndSize(source.ptr(), &size);
        if (text == nullptr) throw error_already_set();
        value = std::string_view(text, size);
        return true;
    }
    static handle cast(ms::Name source, return_value_policy policy, handle parent) {
        return make_caster<ms::Symbol>::cast(source.symbol, policy, parent);
    }
};

template <>
struct type_caster<ms::Vec3> {
    PYBIND11_TYPE_CASTER(ms::Vec3, const_name("Vec3"));
    bool load(handle source, bool /*convert*/) {
        value = ms::python::read_vector(source);
        return true;
    }
    static handle cast(ms::Vec3 source, return_value_policy /*policy*/, handle /*parent*/) {
        return ms::python::make_vector(source).release();
    }
};

template <class T>
struct type_caster<ms::python::Rows<T>> {
    PYBIND11_TYPE_CASTER(ms::python::Rows<T>, const_name("Buffer"));
    std::unique_ptr<Py_buffer, decltype([](Py_buffer* held) { PyBuffer_Release(held), delete held; })> view;

    bool load(handle source, bool /*convert*/) {
        view.reset(new Py_buffer{});
        if (PyObject_GetBuffer(source.ptr(), view.get(), std::is_const_v<T> ? PyBUF_SIMPLE : PyBUF_WRITABLE) != 0)
            throw error_already_set();
        value = {{static_cast<T*>(view->buf), static_cast<std::size_t>(view->len) / sizeof(T)}};
        return value.size_bytes() == static_cast<std::size_t>(view->len);
    }
};

template <class T>
struct type_caster<T, std::enable_if_t<ms::python::Record<T>>> {
    PYBIND11_TYPE_CASTER(T, const_name("tuple"));
    bool load(handle source, bool /*convert*/) {
        const auto members = ms::python::fields(value);
        if (!isinstance<tuple>(source) || len(source) != std::tuple_size_v<decltype(members)>) return false;
        Py_ssize_t index = 0;
        std::apply([&](auto&... member) { (read(PyTuple_GET_ITEM(source.ptr(), index++), member), ...); }, members);
        return true;
    }
    static handle cast(T source, return_value_policy /*policy*/, handle /*parent*/) {
        return std::apply([](auto&... member) { return tuple(pybind11::make_tuple(write(member)...)); },
                          ms::python::fields(source))
            .release();
    }

private:
    template <class Member>
    static void read(handle source, Member& member) {
        make_caster<Member> caster;
        if (!caster.load(source, true))
            ms::python::refuse_type(std::is_floating_point_v<Member> ? "a number is needed"
                                    : std::is_unsigned_v<Member>     ? "a whole number within its range is needed"
                                                                     : "another type is needed",
                                    source);
        member = cast_op<Member&&>(std::move(caster));
    }
    template <class Member>
    static object write(const Member& member) {
        if constexpr (std::is_same_v<Member, std::string>)
            return ms::python::to_text(member);
        else
            return pybind11::cast(member);
    }
};

} // namespace pybind11::detail
