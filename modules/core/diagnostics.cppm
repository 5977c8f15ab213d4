export module mindstack.core:diagnostics;

import mindstack.std;

export namespace mindstack {

/// A file's name and its text as UTF-8, kept so that a message can show the line. Binary files have no text.
struct Source {
    struct Milestone {
        std::uint32_t line = 1;
        std::uint32_t column = 1;
        std::uint32_t offset = 0;
    };

    std::string name;
    std::string text;
    /// In order, and optional: with them, a message need not count lines from the top.
    std::vector<Milestone> milestones;
};

/// A place in a Source. Lines and columns count from 1, columns in characters; 0 means unknown.
struct Location {
    std::shared_ptr<const Source> source;
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    /// "file:line", "file", or nothing.
    std::string brief() const;
};

enum class Severity { note, warning, error };

/// One finding about a definition or another input.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file;
    std::uint32_t line = 0;   ///< From 1; 0 if unknown.
    std::uint32_t column = 0; ///< In characters, from 1; 0 if unknown.
    std::string message;
    std::string excerpt; ///< The source line and, below it, a caret; or empty.

    /// "file:line:column: severity: message", then the excerpt.
    std::string to_string() const;
};

Diagnostic diagnose(Severity severity, const Location& where, std::string message);

enum class ErrorCode {
    invalid_argument = 1,
    definition,  ///< A file or definition is malformed, or does not link.
    file,        ///< A file cannot be read or written.
    stale_agent, ///< The agent has been removed, or never was.
    busy,        ///< The World was called from inside one of its own hooks or callbacks.
    limit,       ///< A documented limit was met.
    bad_save,    ///< Saved data is truncated, corrupted, or from a later release.
};

/// What every call throws when it refuses. A call that throws has changed nothing, unless it says otherwise.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message);
    Error(ErrorCode code, std::vector<Diagnostic> diagnostics);
    inline ErrorCode code() const { return code_; }
    /// The located findings behind `what()`, if there are any.
    inline std::span<const Diagnostic> diagnostics() const { return diagnostics_; }

private:
    ErrorCode code_;
    std::vector<Diagnostic> diagnostics_;
};

/// Call it in a catch block: what the exception says.
std::string describe_exception();

/// "; did you mean 'x'?" for the candidate nearest to `wrong`, or nothing if none is near.
std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> candidates);

/// Rations `did_you_mean`, which would otherwise take the mistakes times the names.
class Suggestions {
public:
    inline bool are_spent() const { return names_left_ == 0; }
    /// Whether a search among that many names may be made; it is then paid for.
    bool afford(std::size_t names);
    /// `did_you_mean` among names, or among a map's keys; nothing once the ration is spent.
    template <class Names>
    std::string among(std::string_view wrong, const Names& known) {
        if (!afford(known.size())) return {};
        std::vector<std::string_view> names;
        names.reserve(known.size());
        for (const auto& name : known) {
            if constexpr (requires { name.first; })
                names.emplace_back(name.first);
            else
                names.emplace_back(name);
        }
        return did_you_mean(wrong, names);
    }

private:
    std::size_t names_left_ = 2'000'000;
};

/// Gathers findings, so that one run reports them all. It keeps the first 1,000 errors and as many warnings.
class Diagnostics {
public:
    Diagnostics() = default;
    /// For a part of a larger run, whose ration it shares.
    inline explicit Diagnostics(Suggestions& shared) : shared_(&shared) {}

    inline Suggestions& suggestions() { return shared_ != nullptr ? *shared_ : own_; }
    void error(const Location& where, std::string message);
    void warning(const Location& where, std::string message);
    inline bool failed() const { return errors_ > 0; }
    /// Throws an Error with every error so far, if there is one.
    void throw_if_failed() const;
    inline const std::vector<Diagnostic>& all() const { return found_; }

private:
    std::vector<Diagnostic> found_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    Suggestions own_;
    Suggestions* shared_ = nullptr;
};

/// The shortest text that reads back as the same number, whatever the locale.
std::string format_number(double number);
/// The finite decimal number that is the whole of `text`, whatever the locale.
std::optional<double> parse_number(std::string_view text);
bool is_utf8(std::string_view text);
/// Changes only A to Z, whatever the locale.
std::string lowercase(std::string_view text);

/// Joins text and numbers.
template <class... Parts>
std::string cat(const Parts&... parts) {
    std::string text;
    const auto append = [&]<class Part>(const Part& part) {
        if constexpr (std::same_as<Part, char>)
            text.push_back(part);
        else if constexpr (std::floating_point<Part>)
            text.append(format_number(part));
        else if constexpr (std::integral<Part>)
            text.append(std::to_string(part));
        else
            text.append(part);
    };
    (append(parts), ...);
    return text;
}

} // namespace mindstack
