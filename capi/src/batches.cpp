// Batched commands and States.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

/// What lies behind the pointer that a callback gets.
struct LentBatch : mst_batch {
    AgentBatch& whole;
    mutable std::optional<std::string> failure;
};

/// The one that this thread's callback has been given.
thread_local const LentBatch* lent = nullptr;

BatchCallback callback_of(const mst_batch_def& def, const std::shared_ptr<Owned>& owned) {
    return [run = &need(def.run, "run"), owned](AgentBatch& batch) {
        const LentBatch rows{{batch.size(), view_as<const mst_agent>(batch.agents()).data(), batch.keys().data(),
                              view_as<mst_symbol>(batch.replies()).data(), to_c(batch.name()), to_c(batch.text()),
                              batch.number()},
                             batch};
        const Scoped inside(is_in_input, true);
        const Scoped lending(lent, &rows);
        run(owned->user, &rows);
        if (rows.failure) throw std::runtime_error(*rows.failure);
    };
}

template <class Body>
mst_status with_batch(const mst_batch* batch, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    if (batch == nullptr) return fail(MST_INVALID_ARGUMENT, function, "batch is null");
    // A copy of the struct has nothing behind it, and one that was kept has gone.
    if (batch != lent)
        return fail(MST_INVALID_ARGUMENT, function, "batch is not the pointer that the running callback was given");
    return attempt([&] { body(lent->whole); }, function);
}

} // namespace

mst_status mst_batch_def_init(mst_batch_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}

mst_status mst_library_add_batched_command(mst_library* library, const char* name, const mst_batch_def* def) {
    return define(library, name, def, [&](std::string_view command, const mst_batch_def& table, const auto& owned) {
        library->library.add_batched_command(command, callback_of(table, owned),
                                             {.thread_safe = table.thread_safe != 0});
    });
}

mst_status mst_library_add_batched_state(mst_library* library, const char* name, const mst_batch_def* def) {
    return define(library, name, def, [&](std::string_view state, const mst_batch_def& table, const auto& owned) {
        const std::string file(optional_text(table.file, "file"));
        library->library.add_batched_state(
            state, callback_of(table, owned),
            {.thread_safe = table.thread_safe != 0, .check_alert_level = table.check_alert_level != 0}, file.c_str(),
            table.line);
    });
}

mst_status mst_batch_get_rows(const mst_batch* batch, mst_command* out) {
    return with_batch(batch, [&](const AgentBatch& it) {
        const std::span<mst_command> rows = items(out, it.size(), "out");
        for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = to_c(it.row(row));
    });
}

mst_status mst_batch_get_times(const mst_batch* batch, double* dt, double* time_in_state) {
    return with_batch(batch, [&](const AgentBatch& it) {
        for (std::size_t row = 0; row < it.size(); ++row) {
            if (dt != nullptr) dt[row] = it.dt(row);
            if (time_in_state != nullptr) time_in_state[row] = it.time_in_state(row);
        }
    });
}

mst_status mst_batch_get_values(const mst_batch* batch, const char* name, float* out) {
    return with_batch(
        batch, [&](const AgentBatch& it) { it.get_values(text_of(name, "name"), items(out, it.size(), "out")); });
}

mst_status mst_batch_set_values(const mst_batch* batch, const char* name, const float* numbers) {
    return with_batch(
        batch, [&](AgentBatch& it) { it.set_values(text_of(name, "name"), items(numbers, it.size(), "numbers")); });
}

mst_status mst_batch_reply(const mst_batch* batch, size_t row, const char* message, const mst_payload* payload) {
    return with_batch(batch, [&](AgentBatch& it) { it.reply(row, text_of(message, "message"), from_c(payload)); });
}

mst_status mst_batch_fail(const mst_batch* batch, const char* reason) {
    return with_batch(batch, [&](AgentBatch&) { lent->failure = string_of(reason, "reason"); });
}
