// The last error, the checks that every call shares, and the functions that need no handle.
#include <new>

#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

struct LastError {
    std::string message;
    bool message_lost = false; ///< There was no memory for it.
    std::vector<Diagnostic> diagnostics;
    Skipped skipped;
    bool is_the_hosts = false; ///< mst_set_last_error gave the message, and no callback has started since.
};
thread_local auto& last = lasting<LastError>([] {});

/// In every release, a struct that may grow ends at a multiple of this.
constexpr std::size_t struct_step = sizeof(void*);

static_assert(MST_INVALID_ARGUMENT == static_cast<int>(ErrorCode::invalid_argument) &&
              MST_BAD_SAVE == static_cast<int>(ErrorCode::bad_save));

/// A buffer that is too short for the details of the last error must not replace that error.
template <class Body>
mst_status inquire(Body body, const char* function = __builtin_FUNCTION()) noexcept {
    return attempt(
        [&]() -> mst_status {
            try {
                body();
            } catch (const Misuse& misuse) {
                if (misuse.status != MST_SHORT_BUFFER) throw;
                return misuse.status;
            }
            return MST_OK;
        },
        function);
}

} // namespace

namespace mindstack::capi {

void refuse(std::string_view what, std::string_view why, mst_status status) {
    throw Misuse{status, cat(what, ' ', why)};
}

mst_status fail(mst_status status, const char* function, std::string_view reason) noexcept {
    last.diagnostics.clear();
    last.message.clear();
    last.is_the_hosts = false;
    try {
        if (function != nullptr) last.message.append(function).append(": ");
        last.message.append(reason);
        last.message_lost = false;
    } catch (...) {
        last.message_lost = true;
    }
    return status;
}

mst_status fail_with_exception(const char* function) noexcept {
    // For WebAssembly, clang 21 compiles the use of such a thread-local inside a catch block to a trap.
    std::vector<Diagnostic>& diagnostics = last.diagnostics;
    try {
        try {
            throw;
        } catch (const Misuse& misuse) {
            return fail(misuse.status, function, misuse.reason);
        } catch (const Error& error) {
            const mst_status status = fail(static_cast<mst_status>(error.code()), nullptr, error.what());
            diagnostics.assign(error.diagnostics().begin(), error.diagnostics().end());
            return status;
        } catch (const std::bad_alloc&) {
            throw;
        } catch (...) {
            return fail(MST_FAILED, function, describe_exception());
        }
    } catch (...) {
        return fail(MST_OUT_OF_MEMORY, function, "out of memory");
    }
}

mst_status refuse_handle(bool is_null, std::string_view what, const char* function) noexcept {
    return attempt(
        [&] {
            if (is_null) refuse(what, "is null");
            refuse(what, "is in the middle of another call; a hook or callback must act through its context", MST_BUSY);
        },
        function);
}

mst_status report_skipped(Skipped rows) {
    if (rows.empty()) return MST_OK;
    last.skipped = std::move(rows);
    return fail(MST_ROWS_SKIPPED, nullptr,
                cat("skipped the rows of agents that have been removed: ", last.skipped.size(), ", starting with row ",
                    last.skipped.front()));
}

void forget_hosts_error() { last.is_the_hosts = false; }

std::string failure_of(std::string_view callback, mst_status status) {
    return cat(callback, " returned status ", status, last.is_the_hosts ? cat(": ", last.message) : "");
}

std::string_view optional_text(const char* text, std::string_view what) {
    if (text == nullptr) return {};
    if (!is_utf8(text)) refuse(what, "is not UTF-8");
    return text;
}

std::vector<std::string> strings_of(const char* const* texts, std::size_t count, std::string_view what) {
    std::vector<std::string> strings;
    for (const char* text : items(texts, count, what)) strings.push_back(string_of(text, cat("one of the ", what)));
    return strings;
}

void check_def_size(std::size_t size, std::size_t ours) {
    if (size == 0 || size % struct_step != 0)
        refuse("the struct's size,", cat(size, ", is not that of any release; give its sizeof to its _init function"));
    if (size > ours)
        refuse("the struct's size,", cat(size, ", is more than the ", ours, " of release ", version(),
                                         "; it is from a later header, or has not been through its _init function"));
}

void check_out_size(std::size_t size, std::size_t ours) {
    if (size == 0 || size % struct_step != 0 || size > ours)
        refuse("out_size,", cat(size, ", is not the struct's sizeof in release ", version(), ", which is ", ours,
                                ", nor in an earlier one"));
}

mst_diagnostic to_c(const Diagnostic& finding, KeptText& keep) {
    return {.file = keep(finding.file),
            .message = keep(finding.message),
            .text = keep(finding.to_string()),
            .severity = static_cast<std::uint32_t>(finding.severity),
            .line = finding.line,
            .column = finding.column};
}

void give_diagnostics(std::span<const Diagnostic> found, const ListOut<mst_diagnostic>& out, KeptText& keep) {
    keep.clear();
    out.give(found, [&](const Diagnostic& finding) { return to_c(finding, keep); });
}

} // namespace mindstack::capi

const char* mst_version() { return terminated(version()); }
const char* mst_last_error() { return last.message_lost ? "out of memory" : last.message.c_str(); }

mst_status mst_last_diagnostics(mst_diagnostic* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return inquire([&] { give_diagnostics(last.diagnostics, {out, capacity, count}, keep); });
}

mst_status mst_last_skipped(size_t* out, size_t capacity, size_t* count) {
    return inquire([&] { ListOut(out, capacity, count).copy(last.skipped); });
}

mst_symbol mst_symbol_of(const char* name) { return name == nullptr ? 0 : Symbol::of(name).value; }

mst_status mst_convert(const char* name, const void* bytes, size_t byte_count, uint32_t format, char* out,
                       size_t capacity, size_t* size) {
    return attempt([&] {
        const auto source = items(static_cast<const char*>(bytes), byte_count, "bytes");
        give_text(convert({source.data(), source.size()}, string_of(name, "name"),
                          choice(format, TextFormat::json, "format")),
                  out, capacity, size);
    });
}

mst_status mst_curve_evaluate(const char* curve, const float* xs, float* ys, size_t count) {
    return attempt([&] { Curve(text_of(curve, "curve")).evaluate(items(xs, count, "xs"), items(ys, count, "ys")); });
}

double mst_sin_degrees(double angle) { return sin_degrees(angle); }
double mst_cos_degrees(double angle) { return cos_degrees(angle); }
double mst_atan2_degrees(double y, double x) { return atan2_degrees(y, x); }

mst_status mst_random_fraction(uint64_t* stream, double* out) {
    return attempt([&] {
        Random random{need(stream, "stream")};
        need(out, "out") = random.fraction();
        *stream = random.state;
    });
}

mst_status mst_set_last_error(mst_status status, const char* message) {
    // The message may be the last error itself.
    return attempt([&] {
        fail(status, nullptr, string_of(message, "message"));
        last.is_the_hosts = true;
        return status;
    });
}
