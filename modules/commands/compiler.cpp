module mindstack.commands;

import mindstack.std;

namespace mindstack {
namespace {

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

bool is_batched(const Blueprint& blueprint, std::uint32_t callback) {
    return callback != no_index && blueprint.batch_callbacks[callback].callback;
}

/// A function's own name has no colon, so it is easily registered without the one that the command has.
void warn_of_batched_twin(Linker& linker, std::string_view name, const Location& where) {
    const std::string twin = name.ends_with(':') ? std::string(name.substr(0, name.size() - 1)) : cat(name, ':');
    if (is_batched(linker.blueprint, linker.blueprint.callback_of(Symbol::of(twin))))
        linker.found.warning(where, cat('\'', name, "' has no callback, so it becomes a row; the batched command is '",
                                        twin, "', and a colon is part of the name"));
}

} // namespace

CommandCompiler::CommandCompiler(Linker& linker, const Vocabulary& vocabulary, Dialect dialect)
    : linker_(linker), vocabulary_(vocabulary), dialect_(std::move(dialect)) {
    for (const Builtin& builtin : shared_builtins()) builtins_[builtin.name()] = &builtin;
    for (const Builtin& builtin : dialect_.own) builtins_[builtin.name()] = &builtin;
}

bool CommandCompiler::is_declared(std::string_view name) const {
    return vocabulary_.commands.contains(name) || linker_.blueprint.callback_index.find(Symbol::of(name)) != no_index;
}

std::string CommandCompiler::doubt_about(const Builtin& builtin, const CommandText& text) const {
    return builtin.doubt != nullptr && vocabulary_.commands.empty() ? builtin.doubt(text, linker_.blueprint) : "";
}

const Builtin* CommandCompiler::builtin(const CommandText& text) const {
    const Builtin* const named = builtin_named(text.name);
    return named != nullptr && doubt_about(*named, text).empty() ? named : nullptr;
}

const Builtin* CommandCompiler::builtin_named(std::string_view name) const {
    const auto found = builtins_.find(name);
    if (found == builtins_.end()) return nullptr;
    return found->second->yields_to_host && (is_declared(name) || vocabulary_.lacking.contains(name)) ? nullptr
                                                                                                      : found->second;
}

std::optional<Objection> CommandCompiler::objection(std::string_view name) const {
    if (auto reason = why_malformed(name)) return Objection{std::move(*reason)};
    if (vocabulary_.lacking.contains(name)) return Objection{cat("the host lacks the command '", name, '\'')};
    if (is_declared(name)) return std::nullopt;
    if (std::ranges::find(dialect_.foreign, name) != dialect_.foreign.end())
        return Objection{cat('\'', name, "' does not work in this kind of State")};
    if (vocabulary_.commands.empty()) return std::nullopt;
    return Objection{cat("unknown command '", name, '\'', suggest(name)),
                     {Mistake::unknown_command, std::string(name)}};
}

std::string CommandCompiler::suggest(std::string_view wrong) const {
    Suggestions& suggestions = linker_.found.suggestions();
    if (suggestions.are_spent()) return {};
    std::vector<std::string_view> known(vocabulary_.commands.begin(), vocabulary_.commands.end());
    // Under Oolite's rules, a built-in that the game lacks would be a wrong fix.
    for (const auto& [name, builtin] : builtins_)
        if (!builtin->yields_to_host || (!is_lenient() && !vocabulary_.lacking.contains(name))) known.push_back(name);
    for (const auto& entry : vocabulary_.aliases) known.emplace_back(entry.first);
    return suggestions.among(wrong, known);
}

void CommandCompiler::reject(const Location& where, const Objection& objection) {
    const auto& [reason, code] = objection;
    if (is_lenient())
        linker_.found.add(Severity::warning, where, cat(reason, reason.ends_with('?') ? "" : ";", " it is left out"),
                          code);
    else
        linker_.found.add(Severity::error, where, reason, code);
}

void CommandCompiler::warn_of_builtin_twin(std::string_view name, const Location& where) {
    if (is_declared(name) || builtins_.contains(name)) return;
    const auto plain = [](std::string_view word) { return lowercase(word.substr(0, word.find(':'))); };
    const std::string wanted = plain(name);
    for (const auto& [twin, builtin] : builtins_) {
        // A game that is older than a built-in such as "release:" may well have a "release" of its own.
        const bool may_be_meant = builtin->yields_to_host
                                      ? twin.size() == name.size()
                                      : twin.size() + 1 >= name.size() && twin.size() <= name.size() + 1;
        if (may_be_meant && plain(twin) == wanted && builtin_named(twin) != nullptr)
            linker_.found.warning(where,
                                  cat('\'', name, "' is not a built-in command, so it goes to the host; did you mean '",
                                      twin, "'? If not, list all the host's commands in the vocabulary"));
    }
}

void CommandCompiler::compile_host_command(const CommandText& text, const Location& where,
                                           std::vector<Instruction>& out) {
    if (text.name.ends_with(':') && text.argument.empty())
        linker_.found.warning(where, cat('\'', text.name, "' has no argument"));
    if (const Builtin* const named = builtin_named(text.name))
        linker_.found.warning(where, cat("this '", text.name, "' is taken for a command of the host's, since ",
                                         doubt_about(*named, text)));
    const Symbol name = linker_.intern(text.name);
    const std::uint32_t callback = linker_.blueprint.callback_of(name);
    if (callback == no_index) {
        warn_of_batched_twin(linker_, text.name, where);
        warn_of_builtin_twin(text.name, where);
    }
    out.push_back(
        {.name = name,
         .text = linker_.intern(text.argument),
         .number = leading_number(text.argument),
         .index = callback,
         .second_index = is_batched(linker_.blueprint, callback) ? linker_.blueprint.batch_sites++ : no_index});
}

bool CommandCompiler::compile_builtin(const Builtin& builtin, const CommandText& text, const Location& where,
                                      std::uint32_t& active, std::vector<Instruction>& out) {
    // What a built-in cannot resolve must leave it out too, so its findings are gathered apart.
    Diagnostics findings(linker_.found.suggestions());
    Linker linker(linker_.blueprint, findings);
    CommandSite site{linker, vocabulary_, text, where, is_lenient(), active, text.words()};
    if (const auto reason = no_break_space_in(text.argument)) findings.warning(where, *reason);
    try {
        builtin.effects.intern_names(linker);
        const std::size_t first = out.size();
        builtin.compile(site, out);
        if (!site.words.empty()) throw BadArgument{cat('\'', site.words.front(), "' is one word too many")};
        site.wrap_computed(out, first);
        needs_clock_ = needs_clock_ || site.needs_clock;
    } catch (const BadArgument& bad) {
        if (!bad.reason.empty())
            findings.error(where,
                           cat(bad.reason, bad.reason.ends_with('?') ? "" : ";", " write '", builtin.usage, '\''));
    }
    for (const CodedDiagnostic& finding : findings.all()) {
        const Location place{where.source, finding.line, finding.column};
        if (finding.severity == Severity::error)
            reject(place, {finding.message, finding.code});
        else
            linker_.found.add(finding.severity, place, finding.message, finding.code);
    }
    return !findings.failed();
}

bool CommandCompiler::compile(const plist::Mention& command, std::uint32_t& active, std::vector<Instruction>& out) {
    CommandText text = vocabulary_.resolve(command.name);
    const Builtin* const own = builtin(text);
    if (const auto reason = own == nullptr ? objection(text.name) : std::nullopt) {
        reject(command.where, *reason);
        return false;
    }
    if (!text.name.ends_with(':') && !text.argument.empty()) {
        linker_.found.warning(command.where,
                              cat('\'', text.name, "' ignores its argument, since its name does not end with a colon"));
        text.argument.clear();
    }
    const std::size_t first = out.size();
    if (own == nullptr) {
        compile_host_command(text, command.where, out);
    } else if (!compile_builtin(*own, text, command.where, active, out)) {
        out.resize(first);
        return false;
    }
    for (Instruction& added : std::span(out).subspan(first)) added.where = linker_.place(command.where);
    return true;
}

bool CommandCompiler::compile(const plist::Mention& command, std::vector<Instruction>& out) {
    std::uint32_t active = no_index;
    return compile(command, active, out);
}

CommandList CommandCompiler::compile(std::string_view label, std::span<const plist::Mention> commands,
                                     std::uint32_t active) {
    CommandList list{.label = linker_.intern(label)};
    needs_clock_ = false;
    for (const plist::Mention& command : commands) compile(command, active, list.instructions);
    list.needs_clock = needs_clock_;
    return list;
}

} // namespace mindstack
