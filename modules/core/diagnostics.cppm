export module mindstack.core:diagnostics;

import mindstack.std;
import :suggestions;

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
    /// Its line, and the rest of the file. Empty if it has none.
    std::string_view text_from_line() const;
    /// The rest of the file from this very place. Empty if it has no column.
    std::string_view text_from_column() const;
    /// For the place of a string that reads as `text`: that of its byte `offset`, in spite of escapes and line breaks.
    /// Nothing if the source does not show it.
    std::optional<Location> inside(std::string_view text, std::size_t offset) const;
};

/// How serious a Diagnostic is.
enum class Severity { note, warning, error };
inline constexpr std::array<std::string_view, 3> severity_words{"note", "warning", "error"};

/// An error, warning or note about a definition or another input, with its place in the source.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file;
    std::uint32_t line = 0;   ///< Counted from 1, or 0 if unknown.
    std::uint32_t column = 0; ///< Counted in characters from 1, or 0 if unknown.
    std::string message;
    std::string excerpt; ///< The source line with a caret below it, or empty.

    /// Returns the text for a log: "file:line:column: severity: message", and then the excerpt.
    std::string to_string() const;
};

Diagnostic diagnose(Severity severity, const Location& where, std::string message);

/// The mistakes that other code tells apart. Add one here rather than look at the wording of a message.
enum class Mistake : std::uint8_t {
    other,
    missing_state,
    unknown_command,
    unknown_input,
    unknown_task,
    unknown_tuning_key,
    contested_name, ///< Two definitions answer to one name.
};

/// What a Diagnostic says, for programs.
struct DiagnosticCode {
    Mistake mistake = Mistake::other;
    std::string name; ///< The name that is missing, unknown or contested.
};

/// The fields of Diagnostic are public and fixed, so the code is kept beside them.
struct CodedDiagnostic : Diagnostic {
    DiagnosticCode code;
};

/// Gathers findings, so that one run reports them all. It keeps the first 1,000 errors and as many warnings.
class Diagnostics {
public:
    Diagnostics() = default;
    /// For a part of a larger run, whose ration it shares.
    inline explicit Diagnostics(Suggestions& shared) : shared_(&shared) {}

    inline Suggestions& suggestions() { return shared_ != nullptr ? *shared_ : own_; }
    void add(Severity severity, const Location& where, std::string message, DiagnosticCode code = {});
    void error(const Location& where, std::string message);
    void warning(const Location& where, std::string message);
    inline bool failed() const { return errors_ > 0; }
    /// Throws an Error with every error so far, if there is one.
    void throw_if_failed() const;
    inline const std::vector<CodedDiagnostic>& all() const { return found_; }
    /// As a user is given them.
    std::vector<Diagnostic> without_codes() const;

private:
    std::vector<CodedDiagnostic> found_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    Suggestions own_;
    Suggestions* shared_ = nullptr;
};

} // namespace mindstack
