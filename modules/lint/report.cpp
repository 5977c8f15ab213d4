module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.commands;
import mindstack.library;
import :analysis;

namespace mindstack {

std::span<const LintRule> lint_rules() {
    using linting::Rule;
    static constexpr std::pair<Rule, LintRule> rows[] = {
        {Rule::unreadable, {"unreadable", "A file or an archive cannot be read, or is past a limit."}},
        {Rule::syntax, {"syntax", "A file is not a well-formed property list."}},
        {Rule::not_portable, {"not-portable", "Mindstack reads this form, but Oolite refuses it."}},
        {Rule::bad_definition, {"bad-definition", "A definition has a wrong key, type, number or name."}},
        {Rule::duplicate_key, {"duplicate-key", "A dictionary has a key twice, so the first value is lost."}},
        {Rule::duplicate_definition, {"duplicate-definition", "Two files define one name."}},
        {Rule::unknown_command, {"unknown-command", "A command is neither a built-in nor the host's."}},
        {Rule::bad_argument, {"bad-argument", "A command's argument is missing, extra or malformed."}},
        {Rule::missing_state, {"missing-state", "A state that is named does not exist."}},
        {Rule::missing_machine, {"missing-machine", "A machine that is named does not exist."}},
        {Rule::unreachable_state, {"unreachable-state", "Nothing leads to a state, or to a child of a Flow."}},
        {Rule::dead_handler, {"dead-handler", "Nothing sends a handler's message, or gives a Flow row's outcome."}},
        {Rule::enter_cycle, {"enter-cycle", "ENTER or EXIT handlers run each other without end."}},
        {Rule::never_pops, {"never-pops", "A pushed machine can never return."}},
        {Rule::never_wins, {"never-wins", "A Brain can never choose a behaviour."}},
        {Rule::unhandled_outcome,
         {"unhandled-outcome", "A Flow has no row for an outcome of its child, or nothing handles a state's timeout."}},
        {Rule::missing_handler, {"missing-handler", "A state lacks ENTER, UPDATE or EXIT (only when strict)."}},
        {Rule::never_true, {"never-true", "No inputs can make a condition true."}},
        {Rule::unhandled_refusal, {"unhandled-refusal", "No handler hears that a claim was refused."}},
        {Rule::unwritten_entry, {"unwritten-entry", "A blackboard entry is read, but nothing writes it."}},
        {Rule::unhandled_reply, {"unhandled-reply", "x"}},
        {Rule::unhandled_failure, {"unhandled-failure", "x"}},
        {Rule::idle_after_return, {"idle-after-return", "x"}},
        {Rule::push_cycle, {"push-cycle", "x"}},
        {Rule::instant_cycle, {"instant-cycle", "x"}},
        {Rule::sibling_handler, {"sibling-handler", "x"}},
        {Rule::ignored_event, {"ignored-event", "x"}},
        {Rule::search_limit, {"search-limit", "x"}},
    };
    constexpr std::size_t count = std::span(rows).size(), of_kinds = [] {
        std::size_t sum = 0;
        for (const KindDescriptor& kind : state_kinds) sum += kind.rules.size();
        return sum;
    }();
    static_assert(count + of_kinds <= 32, "A set of rules is 32 bits.");
    static constexpr auto rules = [] {
        std::array<LintRule, count + of_kinds> by_number;
        for (const auto& [rule, described] : rows) by_number.at(static_cast<std::size_t>(rule)) = described;
        std::size_t next = count;
        for (const KindDescriptor& kind : state_kinds)
            for (const KindRule& rule : kind.rules) by_number.at(next++) = {rule.name, rule.summary};
        return by_number;
    }();
    static_assert(count == static_cast<std::size_t>(Rule::count) &&
                      std::ranges::count(rules, std::string_view(), &LintRule::name) == 0,
                  "Each Rule needs one row.");
    return rules;
}

namespace linting {

std::optional<Rule> rule_named(std::string_view name) {
    const auto rules = lint_rules();
    const auto found = std::ranges::find(rules, name, &LintRule::name);
    return found == rules.end() ? std::nullopt : std::optional(static_cast<Rule>(found - rules.begin()));
}

namespace {

constexpr std::size_t max_findings = 1000;
constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t\r";

/// 0 if there is no such rule.
std::uint32_t bit_of(std::string_view name) {
    const std::optional<Rule> rule = rule_named(name);
    return rule ? 1U << static_cast<std::uint32_t>(*rule) : 0;
}

/// The rules that a comment lists, up to the first other word; all of them if it has no word.
std::uint32_t listed_rules(std::string_view text) {
    text = text.substr(0, std::min(text.find("*/"), text.find("-->")));
    if (text.find_first_not_of(blanks) == nowhere) return ~0U;
    constexpr std::string_view separators = " \t\r,:;";
    std::uint32_t rules = 0;
    for (auto start = text.find_first_not_of(separators); start != nowhere;) {
        const auto end = text.find_first_of(separators, start);
        const std::uint32_t bit = bit_of(text.substr(start, end - start));
        if (bit == 0) break;
        rules |= bit;
        start = text.find_first_not_of(separators, end);
    }
    return rules;
}

void read_silencer(std::string_view line, std::uint32_t number, std::map<std::uint32_t, std::uint32_t>& silenced) {
    constexpr std::string_view marker = "lint: ignore", whole_file = "-file";
    const auto at = line.find(marker);
    if (at == nowhere) return;
    const auto comment = std::min({line.find("//"), line.find("/*"), line.find("<!--")});
    if (comment > at) return;
    const std::string_view rest = line.substr(at + marker.size());
    if (rest.starts_with(whole_file)) {
        silenced[0] |= listed_rules(rest.substr(whole_file.size()));
        return;
    }
    silenced[number] |= listed_rules(rest);
    if (line.find_first_not_of(blanks) == comment) silenced[number + 1] |= listed_rules(rest);
}

} // namespace

Report::Report(std::span<const std::string> ignored) {
    Names known;
    for (const LintRule& rule : lint_rules()) known.emplace(rule.name);
    for (const std::string& rule : ignored) {
        if (!known.contains(rule))
            throw Error(ErrorCode::invalid_argument,
                        cat("there is no rule '", rule, '\'', suggestions.among(rule, known)));
        ignored_ |= bit_of(rule);
    }
}

void Report::watch(const std::string& file, const Source* source) {
    File& watched = files_[file];
    std::string_view text = source != nullptr ? std::string_view(source->text) : "";
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        read_silencer(line, number, watched.silenced);
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
}

void Report::set_watched(const std::string& file, bool watched) { files_[file].watched = watched; }

bool Report::wants(const Location& at) const {
    const auto file = at.source ? files_.find(at.source->name) : files_.end();
    return file != files_.end() && file->second.watched && file->second.findings <= max_findings;
}

Finding* Report::add(Rule rule, const Diagnostic& diagnostic, std::string_view where) {
    const auto found = files_.find(diagnostic.file);
    if (found == files_.end() || !found->second.watched) return nullptr;
    File& file = found->second;
    // Binary files have no lines, so there the place's name tells findings apart.
    const std::string what = diagnostic.line == 0 ? cat(where, diagnostic.message) : diagnostic.message;
    if (file.findings > max_findings ||
        !said_.emplace(diagnostic.file, diagnostic.line, diagnostic.column, what).second)
        return nullptr;
    const auto number = static_cast<std::size_t>(rule);
    if (((ignored_ | file.silenced[0] | file.silenced[diagnostic.line]) >> number & 1) != 0) return nullptr;
    Finding& kept =
        findings_.emplace_back(Finding{diagnostic, std::string(lint_rules()[number].name), std::string(where)});
    if (++file.findings > max_findings)
        kept = {{.severity = Severity::note,
                 .file = diagnostic.file,
                 .message = cat("this file has more than ", max_findings, " findings; the rest are left out")},
                kept.rule};
    return file.findings > max_findings ? nullptr : &kept;
}

void Report::error(Rule rule, const Location& at, std::string_view where, std::string message) {
    if (wants(at)) add(rule, diagnose(Severity::error, at, std::move(message)), where);
}

void Report::warning(Rule rule, const Location& at, std::string_view where, std::string message) {
    if (wants(at)) add(rule, diagnose(Severity::warning, at, std::move(message)), where);
}

std::vector<Finding> Report::finish() && {
    std::ranges::sort(findings_, {}, [](const Finding& it) {
        return std::tie(it.file, it.line, it.column, it.where, it.rule, it.message);
    });
    return std::move(findings_);
}

} // namespace linting
} // namespace mindstack
