#include "bindings.hpp"

import mindstack.core;
import mindstack.plist;
import mindstack.library;
import mindstack.replay;
import mindstack.sandbox;

// What the package would otherwise have to state a second time: defaults, limits, enums, rows and the rules for files.
namespace mindstack::python {
namespace {

void bind_defaults(py::module_& module) {
    module.attr("default_settings") = Settings();
    module.attr("default_threads") = HostOptions().threads;
    module.attr("default_recorder_options") = RecorderOptions();
    module.attr("default_narrate") = SandboxOptions().narrate;
}

void bind_formats(py::module_& module) {
    module.attr("max_file_bytes") = plist::max_file_bytes;
    module.attr("max_save_bytes") = max_save_bytes;
    py::list state_sections;
    for (std::size_t section = 0; section < section_names.size(); ++section)
        if (is_state(static_cast<Section>(section))) state_sections.append(section_names[section]);
    module.attr("state_sections") = py::tuple(state_sections);
    module.attr("recording_magic") = py::bytes(recording::magic);
    module.attr("recording_version") = recording::version;
}

py::tuple tuple_of(std::span<const std::string_view> words) {
    py::list list;
    for (const std::string_view word : words) list.append(to_text(word));
    return {list};
}

void bind_words(py::module_& module) {
    const py::dict words;
    words["Axis"] = tuple_of(axis_words);
    words["EventKind"] = tuple_of(event_kind_words);
    words["Rules"] = tuple_of(rules_words);
    words["Severity"] = tuple_of(severity_words);
    words["SightObstacle"] = tuple_of(sight_obstacle_words);
    words["Stance"] = tuple_of(stance_words);
    words["TaskOutcome"] = tuple_of(outcome_words);
    words["TaskStatus"] = tuple_of(status_words);
    words["TextFormat"] = tuple_of(format_words);
    module.attr("words") = words;
}

template <class Enum>
py::dict numbers_of(std::initializer_list<std::pair<const char*, Enum>> members) {
    py::dict numbers;
    for (const auto& [name, member] : members) numbers[name] = static_cast<int>(member);
    return numbers;
}

// A macro spells each name, so that it cannot differ from the core's.
#define MEMBER(name) {#name, Enum::name}

void bind_numbers(py::module_& module) {
    {
        using Enum = CommandKind;
        module.attr("command_kinds") =
            numbers_of<Enum>({MEMBER(command), MEMBER(task_start), MEMBER(task_suspend), MEMBER(task_resume),
                              MEMBER(task_cancel), MEMBER(removed), MEMBER(spawned)});
    }
    {
        using Enum = QueryKind;
        module.attr("query_kinds") = numbers_of<Enum>({MEMBER(sight), MEMBER(sound), MEMBER(path)});
    }
    {
        using Enum = TransitionKind;
        module.attr("transition_kinds") = numbers_of<Enum>({MEMBER(state), MEMBER(rung), MEMBER(enemy)});
    }
    const py::dict kinds;
    for (std::size_t kind = 0; kind < state_kind_words.size(); ++kind) kinds[to_text(state_kind_words[kind])] = kind;
    module.attr("state_kinds") = kinds;
    {
        using Enum = TraceKind;
        module.attr("trace_kinds") = numbers_of<Enum>(
            {MEMBER(spawn),       MEMBER(remove),  MEMBER(push),       MEMBER(pop),      MEMBER(machine_state),
             MEMBER(post),        MEMBER(message), MEMBER(command),    MEMBER(alert),    MEMBER(enemy),
             MEMBER(stimulus),    MEMBER(sound),   MEMBER(task_start), MEMBER(task_end), MEMBER(decision),
             MEMBER(event),       MEMBER(claim),   MEMBER(condition),  MEMBER(remember), MEMBER(relation),
             MEMBER(world_value), MEMBER(node)});
    }
    {
        using Enum = ErrorCode;
        module.attr("error_codes") =
            numbers_of<Enum>({MEMBER(invalid_argument), MEMBER(definition), MEMBER(file), MEMBER(stale_agent),
                              MEMBER(busy), MEMBER(limit), MEMBER(bad_save)});
    }
}

#undef MEMBER

/// One member of a row, as NumPy needs to know it.
struct Column {
    const char* name;
    std::size_t offset;
    std::string format;
    bool is_symbol;
};

template <class Member>
std::string numpy_format() {
    if constexpr (std::is_same_v<Member, Vec3>)
        return "3f4";
    else if constexpr (std::is_same_v<Member, bool>)
        return "?";
    else // Ids, Symbols and enums are unsigned.
        return (std::is_floating_point_v<Member> ? "f"
                : std::is_signed_v<Member>       ? "i"
                                                 : "u") +
               std::to_string(sizeof(Member));
}

py::tuple layout_of(std::size_t row_size, std::initializer_list<Column> columns) {
    py::list described;
    for (const Column& it : columns) described.append(py::make_tuple(it.name, it.offset, it.format, it.is_symbol));
    return py::make_tuple(row_size, described);
}

#define COLUMN(name)                                                                                                   \
    {#name, offsetof(Row, name), numpy_format<decltype(Row::name)>(), std::is_same_v<decltype(Row::name), Symbol>}

void bind_layouts(py::module_& module) {
    {
        using Row = Command;
        module.attr("command_layout") = layout_of(
            sizeof(Row), {COLUMN(agent), COLUMN(key), COLUMN(name), COLUMN(text), COLUMN(task), COLUMN(subject),
                          COLUMN(subject_key), COLUMN(number), COLUMN(position), COLUMN(kind), COLUMN(has_position)});
        // It is no column, since the released rows are unpacked and compared.
        module.attr("command_lane_offset") = offsetof(Row, lane);
    }
    {
        using Row = Query;
        module.attr("query_layout") =
            layout_of(sizeof(Row), {COLUMN(id), COLUMN(agent), COLUMN(key), COLUMN(subject), COLUMN(subject_key),
                                    COLUMN(from), COLUMN(to), COLUMN(kind)});
    }
    {
        using Row = QueryAnswer;
        module.attr("answer_layout") =
            layout_of(sizeof(Row), {COLUMN(fraction), COLUMN(length), COLUMN(position), COLUMN(has_position)});
    }
    {
        using Row = TransitionInfo;
        module.attr("transition_layout") =
            layout_of(sizeof(Row), {COLUMN(time), COLUMN(agent), COLUMN(key), COLUMN(name), COLUMN(previous),
                                    COLUMN(cause), COLUMN(alert_cause), COLUMN(subject), COLUMN(subject_key),
                                    COLUMN(position), COLUMN(rung), COLUMN(previous_rung), COLUMN(kind)});
    }
    {
        using Row = StateInfo;
        module.attr("state_layout") =
            layout_of(sizeof(Row), {COLUMN(name), COLUMN(kind), COLUMN(rung), COLUMN(entered), COLUMN(machine),
                                    COLUMN(activity), COLUMN(suspended_machines), COLUMN(target)});
    }
    {
        using Row = RecollectionRow;
        module.attr("recollection_layout") =
            layout_of(sizeof(Row), {COLUMN(agent), COLUMN(time), COLUMN(position), COLUMN(has_position)});
    }
    {
        using Row = TraceRecord;
        module.attr("trace_layout") = layout_of(
            sizeof(Row), {COLUMN(time), COLUMN(agent), COLUMN(key), COLUMN(name), COLUMN(detail), COLUMN(cause),
                          COLUMN(where), COLUMN(subject), COLUMN(number), COLUMN(position), COLUMN(kind)});
    }
}

#undef COLUMN

/// As bytes, since a file's name need not be UTF-8.
py::list bytes_list(std::span<const std::string> names) {
    py::list list;
    for (const std::string& name : names) list.append(py::bytes(name));
    return list;
}

void bind_file_rules(py::module_& module) {
    module.attr("definitions_suffixes") = tuple_of(definitions_suffixes);
    module.def("files_at", [](const std::string& path) { return bytes_list(files_at(path)); });
    module.def("machine_names", [](std::string_view file) { return bytes_list(machine_names(file)); });
    module.def("is_shipdata", is_shipdata);
    module.def("is_left_by_a_tool", is_left_by_a_tool);
    module.def("leads_back_up",
               [](std::string_view folder, const std::vector<std::string>& way) { return leads_back_up(folder, way); });
}

} // namespace

void bind_facts(py::module_& module) {
    bind_defaults(module);
    bind_formats(module);
    bind_words(module);
    bind_numbers(module);
    bind_layouts(module);
    bind_file_rules(module);
}

} // namespace mindstack::python
