module mindstack.commands;

import mindstack.std;

namespace mindstack {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// Text pasted from a web page has them, and they look like spaces.
std::optional<std::string> no_break_space_in(std::string_view text) {
    if (text.find("\xc2\xa0") == std::string_view::npos) return std::nullopt;
    return cat('\'', text, "' holds a no-break space (U+00A0); replace it with a plain space");
}

std::optional<std::string> why_malformed(std::string_view name) {
    if (name.empty()) return "a command is empty";
    if (auto reason = no_break_space_in(name)) return reason;
    if (is_command_name(name)) return std::nullopt;
    const auto colon = name.find(':');
    if (colon != std::string_view::npos && is_command_name(name.substr(0, colon + 1)))
        return cat('\'', name, "' is not a command; put a space after the colon");
    return cat('\'', name, "' is not a command: a name has letters, digits and '_', and may end with a colon");
}

} // namespace

bool is_command_name(std::string_view name) {
    if (name.ends_with(':')) name.remove_suffix(1);
    return !name.empty() && name.find_first_not_of(name_letters) == std::string_view::npos;
}

double leading_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return is_finite(number) ? number : 0;
}

void Handlers::add(std::string_view message, CommandList list) {
    index_.set(Symbol::of(message), lists_.size());
    if (const auto space = message.find(' '); space != std::string_view::npos)
        index_.set(qualified(Symbol::of(message.substr(0, space)), Symbol::of(message.substr(space + 1))),
                   lists_.size());
    lists_.push_back(std::move(list));
}

plist::Mention CommandSite::rest() {
    if (words.empty()) throw BadArgument{"an argument is missing"};
    return {join_words(std::exchange(words, {})), where};
}

plist::Mention CommandSite::word() {
    if (words.empty()) throw BadArgument{"an argument is missing"};
    plist::Mention first{std::move(words.front()), where};
    words.erase(words.begin());
    return first;
}

double CommandSite::number(plist::Range range) {
    Diagnostics found;
    const double number = plist::read_number({.text = word().name}, "its argument", found, range);
    if (found.failed()) throw BadArgument{found.all().front().message};
    return number;
}

std::optional<std::size_t> CommandSite::trailing(std::span<const std::string_view> choices) {
    const auto chosen = words.empty() ? choices.end() : std::ranges::find(choices, words.back());
    if (chosen == choices.end()) return std::nullopt;
    words.pop_back();
    return static_cast<std::size_t>(chosen - choices.begin());
}

CommandCompiler::CommandCompiler(Linker& linker, const Vocabulary& vocabulary, std::span<const Builtin> own,
                                 std::span<const std::string_view> foreign, bool lenient)
    : linker_(linker), vocabulary_(vocabulary), foreign_(foreign), lenient_(lenient) {
    for (const Builtin& builtin : shared_builtins()) builtins_[builtin.name()] = &builtin;
    for (const Builtin& builtin : own) builtins_[builtin.name()] = &builtin;
}

bool CommandCompiler::is_declared(std::string_view name) const {
    return vocabulary_.commands.contains(name) || linker_.blueprint.callback_index.find(Symbol::of(name)) != no_index;
}

const Builtin* CommandCompiler::builtin(std::string_view name) const {
    const auto found = builtins_.find(name);
    if (found == builtins_.end()) return nullptr;
    return found->second->yields_to_host && (is_declared(name) || vocabulary_.lacking.contains(name)) ? nullptr
                                                                                                      : found->second;
}

std::optional<Objection> CommandCompiler::objection(std::string_view name) const {
    if (auto reason = why_malformed(name)) return Objection{std::move(*reason)};
    if (vocabulary_.lacking.contains(name)) return Objection{cat("the host lacks the command '", name, '\'')};
    if (is_declared(name)) return std::nullopt;
    if (std::ranges::find(foreign_, name) != foreign_.end())
        return Objection{cat('\'', name, "' does not work in this kind of State")};
    if (vocabulary_.commands.empty()) return std::nullopt;
    return Objection{cat("unknown command '", name, '\'', suggest(name)),
                     {Mistake::unknown_command, std::string(name)}};
}

std::string CommandCompiler::suggest(std::string_view wrong) const {
    Suggestions& suggestions = linker_.found.suggestions();
    if (suggestions.are_spent()) return {};
    std::vector<std::string_view> known(vocabulary_.commands.begin(), vocabulary_.commands.end());
    for (const auto& entry : builtins_) known.push_back(entry.first);
    for (const auto& entry : vocabulary_.aliases) known.emplace_back(entry.first);
    return suggestions.among(wrong, known);
}

void CommandCompiler::reject(const Location& where, const Objection& objection) {
    const auto& [reason, code] = objection;
    if (lenient_)
        linker_.found.add(Severity::warning, where, cat(reason, reason.ends_with('?') ? "" : ";", " it is left out"),
                          code);
    else
        linker_.found.add(Severity::error, where, reason, code);
}

void CommandCompiler::compile(const plist::Mention& command, std::vector<Instruction>& out) {
    CommandText text = vocabulary_.resolve(command.name);
    const Builtin* const own = builtin(text.name);
    if (const auto reason = own == nullptr ? objection(text.name) : std::nullopt) return reject(command.where, *reason);
    if (!text.name.ends_with(':') && !text.argument.empty()) {
        linker_.found.warning(command.where,
                              cat('\'', text.name, "' ignores its argument, since its name does not end with a colon"));
        text.argument.clear();
    }
    const std::size_t first = out.size();
    if (own == nullptr) {
        if (text.name.ends_with(':') && text.argument.empty())
            linker_.found.warning(command.where, cat('\'', text.name, "' has no argument"));
        const Symbol name = linker_.intern(text.name);
        out.push_back({.name = name,
                       .text = linker_.intern(text.argument),
                       .number = leading_number(text.argument),
                       .index = linker_.blueprint.callback_of(name)});
    } else {
        // What a built-in cannot resolve must leave it out too, so its findings are gathered apart.
        Diagnostics findings(linker_.found.suggestions());
        Linker linker(linker_.blueprint, findings);
        CommandSite site{linker, vocabulary_, text, command.where, lenient_, text.words()};
        if (const auto reason = no_break_space_in(text.argument)) findings.warning(command.where, *reason);
        try {
            own->compile(site, out);
            if (!site.words.empty()) throw BadArgument{cat('\'', site.words.front(), "' is one word too many")};
        } catch (const BadArgument& bad) {
            findings.error(command.where,
                           cat(bad.reason, bad.reason.ends_with('?') ? "" : ";", " write '", own->usage, '\''));
        }
        if (findings.failed()) out.resize(first);
        for (const CodedDiagnostic& finding : findings.all()) {
            if (finding.severity == Severity::error)
                reject(command.where, {finding.message, finding.code});
            else
                linker_.found.add(finding.severity, command.where, finding.message, finding.code);
        }
    }
    for (Instruction& added : std::span(out).subspan(first)) added.where = linker_.place(command.where);
}

CommandList CommandCompiler::compile(std::string_view label, std::span<const plist::Mention> commands) {
    CommandList list{.label = linker_.intern(label)};
    for (const plist::Mention& command : commands) compile(command, list.instructions);
    return list;
}

} // namespace mindstack
