module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

std::string summarize(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += cat(text.empty() ? "" : "\n", diagnostic.to_string());
    return text;
}

} // namespace

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

Error::Error(ErrorCode code, std::vector<Diagnostic> diagnostics)
    : std::runtime_error(summarize(diagnostics)), code_(code), diagnostics_(std::move(diagnostics)) {}

std::string describe_exception() {
    try {
        throw;
    } catch (const std::exception& failure) {
        return failure.what();
    } catch (...) {
        return "an unknown exception";
    }
}

void refuse_argument(const std::string& reason) { throw Error(ErrorCode::invalid_argument, reason); }

} // namespace mindstack
