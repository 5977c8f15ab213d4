#include "bindings.hpp"

namespace mindstack::python {

void bind_lint(py::module_& module) {
    module.def("lint", [](const Library& library, const std::vector<SourceFile>& files, std::vector<SourceFile> context,
                          std::vector<std::string> allow, std::vector<std::string> ignore, bool strict) {
        py::list rows;
        for (const Finding& it :
             lint(library, files, {std::move(context), std::move(allow), std::move(ignore), strict}))
            rows.append(py::make_tuple(it.severity, to_text(it.file), it.line, it.column, to_text(it.message),
                                       to_text(it.excerpt), it.rule, to_text(it.where), to_text(it.story), to_text(it.scenario)));
        return rows;
    });
    module.def("lint_rules", [] {
        py::dict summaries;
        for (const LintRule& rule : lint_rules()) summaries[to_text(rule.name)] = rule.summary;
        return summaries;
    });
}

} // namespace mindstack::python
