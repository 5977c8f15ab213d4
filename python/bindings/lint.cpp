#include "bindings.hpp"

import mindstack.core;
import mindstack.sandbox;

namespace mindstack::python {

void bind_lint(py::module_& module) {
    module.def("lint", [](const Library& library, const std::vector<SourceFile>& files, std::vector<SourceFile> context,
                          std::vector<std::string> allow, std::vector<std::string> ignore, bool strict) {
        py::list rows;
        const LintOptions options{.context = std::move(context),
                                  .allow = std::move(allow),
                                  .ignore = std::move(ignore),
                                  .strict = strict,
                                  .check_scene = check_scene};
        for (const Finding& it : lint(library, files, options))
            rows.append(py::make_tuple(it.severity, to_text(it.file), it.line, it.column, to_text(it.message),
                                       to_text(it.excerpt), it.rule, to_text(it.where), it.end_line, it.end_column,
                                       to_text(it.story), to_text(it.scenario)));
        return rows;
    });
    module.def("lint_rules", [] {
        py::dict summaries;
        for (const LintRule& rule : lint_rules()) summaries[to_text(rule.name)] = rule.summary;
        return summaries;
    });
    module.def("describe_lint_rules", [] {
        py::list rules;
        for (const LintRule& rule : lint_rules())
            rules.append(py::make_tuple(rule.name, rule.summary, rule.description, rule.help));
        return rules;
    });
    module.def("slip_of", [](const std::string& name, const std::vector<std::string>& known) {
        return to_text(slip_of(name, std::vector<std::string_view>(known.begin(), known.end())));
    });
}

} // namespace mindstack::python
