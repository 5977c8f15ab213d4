export module mindstack.core:error;

import mindstack.std;
import :diagnostics;

export namespace mindstack {

/// The kinds of failure that an Error reports.
enum class ErrorCode {
    invalid_argument = 1, ///< An argument is out of range, is not UTF-8, or is an unknown name.
    definition,           ///< A definition is malformed, or uses a name that is not defined.
    file,                 ///< A file cannot be read or written.
    stale_agent,          ///< The agent has been removed, or never existed.
    busy,                 ///< The World was called from inside one of its own hooks or callbacks.
    limit,                ///< The call would exceed a documented limit.
    bad_save,             ///< Saved data is truncated, corrupted, or from a later release.
};

/// The exception that a call throws when it fails. A call that throws has changed nothing, unless it says otherwise.
class Error : public std::runtime_error {
public:
    /// Creates an Error whose `what()` is `message`.
    Error(ErrorCode code, const std::string& message);
    /// Creates an Error whose `what()` is made from `diagnostics`.
    Error(ErrorCode code, std::vector<Diagnostic> diagnostics);
    /// Returns the kind of failure.
    inline ErrorCode code() const { return code_; }
    /// Lists the mistakes behind `what()`, each with its place in the source. The list may be empty.
    inline std::span<const Diagnostic> diagnostics() const { return diagnostics_; }

private:
    ErrorCode code_;
    std::vector<Diagnostic> diagnostics_;
};

/// Throws the Error for an argument of the host's that cannot be used.
[[noreturn]] void refuse_argument(const std::string& reason);

/// Call it in a catch block: what the exception says.
std::string describe_exception();

} // namespace mindstack
