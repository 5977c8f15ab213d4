#include "running.hpp"

// Python's batched commands and States as the core sees them, and their batch as Python sees it.
namespace mindstack::python {
namespace {

void run_batch(std::uint32_t hook, AgentBatch& batch) {
    WorldBox& box = WorldBox::current();
    const py::object name = to_text(batch.text_of(batch.name())), text = to_text(batch.text_of(batch.text()));
    run_hook(box, batch, [&](const HookObjects& objects) {
        py::object result = call_with(objects.function(hook), objects.batch(batch, name, text));
        if (!result.is_none()) call_package("refuse_batch_result", py::make_tuple(result));
        return result;
    });
}

/// Each column of the payload is empty, or has an item for each of `rows`.
void reply_to_rows(AgentBatch& batch, Name message, std::span<const std::size_t> rows,
                   std::span<const AgentId> subjects, std::span<const Vec3> positions,
                   std::span<const double> numbers) {
    const bool is_bare = subjects.empty() && positions.empty() && numbers.empty();
    const std::span<Symbol> replies = batch.replies();
    for (std::size_t at = 0; at < rows.size(); ++at) {
        // The first row has made the name known, and a row with no reply has no payload to replace.
        if (is_bare && at != 0 && rows[at] < replies.size() && !replies[rows[at]]) {
            replies[rows[at]] = message.symbol;
            continue;
        }
        Payload payload;
        if (at < subjects.size()) payload.subject = subjects[at];
        if (at < positions.size()) payload.position = positions[at];
        if (at < numbers.size()) payload.number = numbers[at];
        batch.reply(rows[at], message, message ? payload : Payload{});
    }
}

/// What `read` gives for each row.
template <auto read>
py::bytearray column_of_batch(AgentBatch& batch) {
    using Item = decltype((batch.*read)(0));
    std::vector<Item> column(batch.size());
    for (std::size_t row = 0; row < column.size(); ++row) column[row] = (batch.*read)(row);
    return to_buffer<Item>(column);
}

} // namespace

BatchCallback python_batched_command(std::uint32_t hook) {
    return [hook](AgentBatch& batch) { run_batch(hook, batch); };
}

BatchCallback python_batched_state(std::uint32_t hook) {
    return [hook](AgentBatch& batch) {
        if (WorldBox::current().interrupts() == 0) run_batch(hook, batch);
    };
}

void bind_batches(py::module_& module) {
    module.def_submodule("batch", "Each function takes the token of the running callback.")
        .def("reply", in_hook(reply_to_rows))
        .def("rows", in_hook(column_of_batch<&AgentBatch::row>))
        .def("dt", in_hook(column_of_batch<&AgentBatch::dt>))
        .def("time_in_state", in_hook(column_of_batch<&AgentBatch::time_in_state>))
        .def("values", in_hook(&AgentBatch::get_values))
        .def("set_values", in_hook(&AgentBatch::set_values));
}

} // namespace mindstack::python
