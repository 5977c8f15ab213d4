export module mindstack.core:error;

import mindstack.std;
import :diagnostics;

export namespace mindstack {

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

/// Throws the Error for an argument of the host's that cannot be used.
[[noreturn]] void refuse_argument(const std::string& reason);

/// Call it in a catch block: what the exception says.
std::string describe_exception();

} // namespace mindstack
