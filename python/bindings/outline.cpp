#include "bindings.hpp"

import mindstack.core;
import mindstack.plist;
import mindstack.commands;
import mindstack.library;

namespace mindstack::python {
namespace {

/// A value that no file could hold becomes one of the wrong type.
plist::Value to_plist(py::handle source, std::size_t depth = 0) {
    if (depth > plist::max_nesting)
        throw Error(ErrorCode::limit, cat("a definition is nested more than ", plist::max_nesting, " deep"));
    if (py::isinstance<py::str>(source)) return {.text = source.cast<std::string>()};
    if (py::isinstance<py::bool_>(source))
        return {.kind = plist::Kind::boolean, .text = source.cast<bool>() ? "true" : "false"};
    if (py::isinstance<py::int_>(source)) return {.kind = plist::Kind::integer, .text = py::str(source)};
    if (py::isinstance<py::float_>(source)) return {.kind = plist::Kind::real, .text = py::str(source)};
    plist::Value value{.kind = plist::Kind::faulty};
    if (py::isinstance<py::list>(source)) {
        value.kind = plist::Kind::array;
        for (const py::handle item : source) value.items.push_back(to_plist(item, depth + 1));
    } else if (py::isinstance<py::dict>(source)) {
        value.kind = plist::Kind::dictionary;
        for (const auto& [key, item] : py::reinterpret_borrow<py::dict>(source))
            value.entries.push_back({std::string(py::str(key)), {}, to_plist(item, depth + 1)});
    }
    return value;
}

/// Keeps every Effect, even of a command that does not compile, so that an unfinished file can be drawn.
struct CommandNames final : OutlineListener {
    const Vocabulary& vocabulary;
    py::set names;
    ByName<std::vector<std::string>> questions; ///< By the label of their handler: each `check:` and claim.

    explicit CommandNames(const Vocabulary& known) : vocabulary(known) {}

    bool on_command(const OutlinedCommand& command, std::string_view label) override {
        const auto& [name, argument] = command.text;
        names.add(to_text(name));
        // A machine alone does not show which purposes are declared, so a claim is taken at its word.
        const bool is_claim = (name == "claim:" || name == "release:") && !vocabulary.commands.contains(name);
        if (is_claim || (name == "check:" && command.is_builtin))
            questions[std::string(label)].push_back(cat(name, ' ', argument));
        return true;
    }
    void on_mistake(const CodedDiagnostic& /*mistake*/, std::string_view /*label*/) override {}
};

py::list settings_of(const Outline::Node& node) {
    py::list settings;
    if (!node.parent.empty()) settings.append(py::make_tuple("parent", to_text(node.parent)));
    if (node.timeout) {
        settings.append(py::make_tuple("timeout", to_text(node.timeout->seconds.name)));
        settings.append(py::make_tuple("timeout_message", to_text(node.timeout->message)));
    }
    if (node.owns_tasks) settings.append(py::make_tuple("own_tasks", "true"));
    return settings;
}

py::dict to_dict(const Outline& outline, const CommandNames& used) {
    py::dict nodes;
    for (const Outline::Node& node : outline.nodes) {
        py::dict handlers;
        for (const Outline::Handler& handler : node.handlers) {
            py::list effects;
            for (const Effect& effect : handler.effects)
                effects.append(py::make_tuple(to_text(word_for(effect.kind)), to_text(effect.name)));
            if (const auto asked = used.questions.find(handler.label); asked != used.questions.end())
                for (const std::string& command : asked->second)
                    effects.append(py::make_tuple("asks", to_text(command)));
            handlers[to_text(handler.trigger.name)] = effects;
        }
        if (const py::list settings = settings_of(node); !settings.empty()) handlers["SETTINGS"] = settings;
        nodes[to_text(node.name.name)] = handlers;
    }
    return nodes;
}

py::tuple outline_machine(py::handle machine, py::handle written_vocabulary) {
    Vocabulary vocabulary;
    Diagnostics left_to_lint;
    vocabulary.read(to_plist(written_vocabulary), left_to_lint);
    const Definition definition{.value = std::make_shared<const plist::Value>(to_plist(machine))};
    CommandNames used(vocabulary);
    const Outline outline = outline_alone(*kind_of(Section::machines), "", definition, vocabulary, used);
    return py::make_tuple(to_dict(outline, used), used.names);
}

/// What a Library knows of the names of commands, in the shape of a `vocabulary` section.
py::dict command_vocabulary(const Library& library) {
    Vocabulary vocabulary;
    SharedCatalog::of(library)->read([&](const Catalog& catalog) {
        Diagnostics reported_by_loading;
        vocabulary = read_vocabulary(catalog, reported_by_loading);
        for (const auto& callback : catalog.commands) vocabulary.commands.insert(callback.first);
    });
    const auto list_of = [](const auto& texts) {
        py::list list;
        for (const std::string& text : texts) list.append(to_text(text));
        return list;
    };
    py::dict aliases;
    for (const auto& [name, alias] : vocabulary.aliases)
        aliases[to_text(name)] =
            alias.expands ? py::object(list_of(std::array{alias.text})) : py::object(to_text(alias.text));
    return py::dict(py::arg("aliases") = aliases, py::arg("commands") = list_of(vocabulary.commands),
                    py::arg("lacking") = list_of(vocabulary.lacking));
}

/// The usage of each built-in command, with the section of the only kind of State that has it, or else nothing.
py::dict builtin_usages() {
    py::dict usages;
    for (const Builtin& builtin : shared_builtins()) usages[to_text(builtin.usage)] = "";
    for (const KindDescriptor& kind : state_kinds)
        for (const Builtin& builtin : kind.builtins != nullptr ? kind.builtins() : std::span<const Builtin>())
            usages[to_text(builtin.usage)] = to_text(kind.section);
    return usages;
}

} // namespace

void bind_outline(py::module_& module) {
    module.def("builtin_usages", builtin_usages);
    module.def("outline_machine", outline_machine);
    module.def("command_vocabulary", command_vocabulary);
}

} // namespace mindstack::python
