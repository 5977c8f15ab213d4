export module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.library;

export namespace mindstack {

struct LintRule {
    std::string_view name;
    std::string_view summary;
};
/// Both strings of each end with a NUL.
std::span<const LintRule> lint_rules();

struct Finding : Diagnostic {
    std::string rule;
    /// STATE or STATE.MESSAGE in a machine; elsewhere the definition's name, then the part's; or nothing.
    std::string where;
    /// For an agent that gets stuck: the shortest way there, with one line for each step. Otherwise empty.
    std::string story;
    /// That story as a scenario for `mindstack trace`; empty if none can be written.
    std::string scenario;
};

struct LintOptions {
    /// Files that the checked ones may name, and vocabularies. They are not reported. Of a `.js` only the name counts.
    std::vector<SourceFile> context;
    /// Names that the host's code or scripts mention: it may send such a message, and enter or define such a state.
    std::vector<std::string> allow;
    /// Rules to leave out.
    std::vector<std::string> ignore;
    /// Also notes what is often meant: a missing ENTER, UPDATE or EXIT, and other handlers that may have been forgotten.
    bool strict = false;
};

/// What is wrong in `files`, if they were loaded into `library`, which is not changed. The findings are in order of
/// file and line, and stop at 1,000 a file. A file that cannot be parsed is a finding; it throws an Error only for an
/// unknown rule in `options`, or past a limit on all the files together. Any thread may call it.
std::vector<Finding> lint(const Definitions& library, std::span<const SourceFile> files,
                          const LintOptions& options = {});

} // namespace mindstack
