export module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.library;

export namespace mindstack {

/// One of the checks that the linter makes.
struct LintRule {
    std::string_view name;
    std::string_view summary;     ///< What the rule finds, in one sentence.
    std::string_view description; ///< What the rule finds, and why that matters.
    std::string_view help;        ///< How to fix the problem.
};
/// Lists the linter's rules. Each of their strings ends with a NUL.
std::span<const LintRule> lint_rules();

/// One problem that the linter has found.
struct Finding : Diagnostic {
    std::string rule; ///< The name of the rule that found the problem.
    /// In a machine, "STATE" or "STATE.MESSAGE". Elsewhere, the name of the definition and then of its part. It may be
    /// empty.
    std::string where;
    /// The place just after the word, string or bracket that the finding points at. It is counted like `line` and
    /// `column`, and is 0 if unknown.
    std::uint32_t end_line = 0, end_column = 0;
    /// If an agent can get stuck, the shortest way for that to happen, with one line for each step. Otherwise empty.
    std::string story;
    /// The story as a scenario for `mindstack trace`. It is empty if none can be written.
    std::string scenario;
};

/// Options for `lint`.
struct LintOptions {
    /// Vocabularies, and other files that the checked files may refer to. Their own problems are not reported. Only the
    /// name of a `.js` file is used.
    std::vector<SourceFile> context;
    /// Messages that the host's code or scripts may send, and machine states that they may enter or define.
    std::vector<std::string> allow;
    /// The names of rules to skip.
    std::vector<std::string> ignore;
    /// Whether to add notes about handlers that may have been forgotten, such as a missing ENTER, UPDATE or EXIT.
    bool strict = false;
    /// Checks one scene, and throws an Error with its mistakes. The linter calls it for each scene, because only a host
    /// knows what a scene means. For the sandbox's scenes, pass `check_scene`. Without it, only a scene's names are
    /// checked.
    std::function<void(const Definitions& library, const std::string& scene)> check_scene;
};

/// Lists the problems that `files` would have if they were loaded into `library`, which does not change. Findings are
/// sorted by file and line, with at most 1,000 for each file. A file that cannot be parsed gives a finding. The call
/// throws an Error only for an unknown rule in `options`, or if the files together exceed a limit. Any thread may call
/// it.
std::vector<Finding> lint(const Definitions& library, std::span<const SourceFile> files,
                          const LintOptions& options = {});

} // namespace mindstack
