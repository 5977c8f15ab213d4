module mindstack.lint;

import mindstack.std;
import mindstack.core;
import :analysis;

namespace mindstack::linting {
namespace {

constexpr std::size_t max_findings = 1000;
constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t\r";

/// 0 if there is no such rule.
RuleSet bit_of(std::string_view name) {
    const std::optional<Rule> rule = rule_named(name);
    return rule ? RuleSet{1} << static_cast<std::uint32_t>(*rule) : 0;
}

/// The rules that a comment lists, up to the first other word; all of them if it has no word.
RuleSet listed_rules(std::string_view text) {
    text = text.substr(0, std::min(text.find("*/"), text.find("-->")));
    if (text.find_first_not_of(blanks) == nowhere) return ~RuleSet{0};
    constexpr std::string_view separators = " \t\r,:;";
    RuleSet rules = 0;
    for (auto start = text.find_first_not_of(separators); start != nowhere;) {
        const auto end = text.find_first_of(separators, start);
        const RuleSet bit = bit_of(text.substr(start, end - start));
        if (bit == 0) break;
        rules |= bit;
        start = text.find_first_not_of(separators, end);
    }
    return rules;
}

void read_silencer(std::string_view line, std::uint32_t number, std::map<std::uint32_t, RuleSet>& silenced) {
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

void Report::watch(const std::string& file, std::shared_ptr<const Source> source) {
    File& watched = files_[file];
    std::string_view text = source != nullptr ? std::string_view(source->text) : "";
    watched.source = std::move(source);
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
    const Location end = end_of_token({file.source, diagnostic.line, diagnostic.column});
    Finding& kept = findings_.emplace_back(
        Finding{diagnostic, std::string(lint_rules()[number].name), std::string(where), end.line, end.column});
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

} // namespace mindstack::linting
