// The linter.
#include "wrapper.hpp"

import mindstack.sandbox;

using namespace mindstack;
using namespace mindstack::capi;

namespace {

std::vector<Finding> findings_of(const mst_library& library, const mst_file* files, size_t file_count,
                                 const mst_lint_def* def, decltype(LintOptions::check_scene) scene_check = {}) {
    const mst_lint_def given = read_def(def);
    const LintOptions options{.context = sources_of(given.context, given.context_count),
                              .allow = strings_of(given.allow, given.allow_count, "allowed names"),
                              .ignore = strings_of(given.ignore, given.ignore_count, "ignored rules"),
                              .strict = given.strict != 0,
                              .check_scene = std::move(scene_check)};
    return lint(library.library, sources_of(files, file_count), options);
}

mst_finding finding_to_c(const Finding& finding, KeptText& keep) {
    return {to_c(finding, keep), keep(finding.rule), keep(finding.where)};
}

void give_in_full(const std::vector<Finding>& findings, const ListOut<mst_full_finding>& out, KeptText& keep) {
    keep.clear();
    out.give(findings, [&](const Finding& finding) {
        return mst_full_finding{finding_to_c(finding, keep), keep(finding.story), keep(finding.scenario),
                                finding.end_line, finding.end_column};
    });
}

} // namespace

mst_status mst_lint_def_init(mst_lint_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}

mst_status mst_lint_rules(mst_lint_rule* out, size_t capacity, size_t* count) {
    return attempt([&] {
        ListOut(out, capacity, count).give(lint_rules(), [](const LintRule& rule) {
            return mst_lint_rule{terminated(rule.name), terminated(rule.summary)};
        });
    });
}

mst_status mst_library_lint(const mst_library* library, const mst_file* files, size_t file_count,
                            const mst_lint_def* def, mst_finding* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return with_library(library, [&] {
        const std::vector<Finding> findings = findings_of(*library, files, file_count, def);
        keep.clear();
        ListOut(out, capacity, count).give(findings, [](const Finding& finding) {
            return finding_to_c(finding, keep);
        });
    });
}

mst_status mst_library_lint_fully(const mst_library* library, const mst_file* files, size_t file_count,
                                  const mst_lint_def* def, mst_full_finding* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return with_library(
        library, [&] { give_in_full(findings_of(*library, files, file_count, def), {out, capacity, count}, keep); });
}

mst_status mst_sandbox_lint(const mst_library* library, const mst_file* files, size_t file_count,
                            const mst_lint_def* def, mst_full_finding* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return with_library(library, [&] {
        give_in_full(findings_of(*library, files, file_count, def, check_scene), {out, capacity, count}, keep);
    });
}
