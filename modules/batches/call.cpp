module mindstack.batches;

import mindstack.std;

namespace mindstack {
namespace {

/// A call for the Thinker's agent alone, in the middle of whatever that is doing.
class LoneCall final : public BatchCall {
public:
    LoneCall(Thinker& thinker, const Command& row, Symbol& reply)
        : BatchCall(thinker, {{&row.agent, 1}, {&row.key, 1}, {&reply, 1}, row.name, row.text, row.number},
                    thinker.outbox().writes),
          row_(row) {}

private:
    std::span<Payload> make_payloads() override { return {&payload_, 1}; }
    Command row_at(std::size_t /*row*/) const override { return row_; }
    double dt_at(std::size_t /*row*/) const override { return thinker_.dt(); }
    std::span<const SelfWrite> writes_at(std::size_t /*row*/) const override { return thinker_.own().writes(); }

    const Command& row_;
    Payload payload_;
};

} // namespace

std::size_t BatchCall::checked(std::size_t row) const {
    if (row >= size()) refuse_argument(cat("the batch has no row ", row, "; its rows are 0 to ", size() - 1));
    return row;
}

std::uint32_t BatchCall::column_of(Name value, std::size_t count) const {
    const Storage& storage = thinker_.storage();
    const NameList& known = storage.agents.schema.values;
    const std::uint32_t column = known.find(value.symbol);
    if (column == no_index) refuse_argument(unknown_name(known, storage.names, "value", thinker_.text(value)));
    if (count != size()) refuse_argument(cat("the batch has ", size(), " rows, but there are ", count, " numbers"));
    return column;
}

std::string_view BatchCall::text_of(Symbol symbol) const { return thinker_.text(symbol); }
Command BatchCall::row(std::size_t row) const { return row_at(checked(row)); }
double BatchCall::dt(std::size_t row) const { return dt_at(checked(row)); }

double BatchCall::time_in_state(std::size_t row) const {
    const Storage& storage = thinker_.storage();
    const Frame* const top = storage.top_of(slot_of(agents()[checked(row)]));
    const bool is_state =
        top != nullptr && storage.type_of(*top).kind == StateKind::code && storage.type_of(*top).name == name();
    return is_state ? storage.now - top->time : 0;
}

void BatchCall::get_values(Name name, std::span<float> out) const {
    const std::uint32_t column = column_of(name, out.size());
    const auto is_of_column = [&](const SelfWrite& write) {
        return write.column == SelfWrite::Column::value && write.which == column;
    };
    for (std::size_t row = 0; row < size(); ++row) {
        out[row] = thinker_.storage().agents.values[column][slot_of(agents()[row])];
        for (const SelfWrite& write : writes_at(row))
            if (is_of_column(write)) out[row] = write.number;
        for (std::size_t at = row; at < values().size(); at += size())
            if (is_of_column(values()[at])) out[row] = values()[at].number;
    }
}

void BatchCall::set_values(Name name, std::span<const float> numbers) {
    const std::uint32_t column = column_of(name, numbers.size());
    for (std::size_t row = 0; row < size(); ++row)
        if (!is_finite(numbers[row]))
            refuse_argument(cat("row ", row, " of the value '", thinker_.text(name), "' is not finite"));
    for (std::size_t row = 0; row < size(); ++row)
        values_.push_back({slot_of(agents()[row]), SelfWrite::Column::value, numbers[row], column});
}

void BatchCall::reply(std::size_t row, Name message, const Payload& payload) {
    checked(row);
    if (!is_finite(payload.number) || (payload.position && !is_finite(*payload.position)))
        refuse_argument("a reply's number and position must be finite");
    replies()[row] = thinker_.intern(message);
    if (!payload.empty() && !has_payloads()) payloads_ = make_payloads();
    if (has_payloads()) payloads_[row] = payload;
}

void BatchCall::run(const BatchCallback& callback) {
    std::ranges::fill(replies(), Symbol{});
    std::atomic<std::uint32_t>& readers = thinker_.storage().inputs_running;
    ++readers;
    try {
        callback(*this);
    } catch (...) {
        --readers;
        std::ranges::fill(replies(), Symbol{});
        values_.resize(first_value_);
        throw;
    }
    --readers;
}

void BatchCall::deliver_reply(std::size_t row) const {
    thinker_.inbox().send_priority(has_payloads() ? Message{payloads_[row], replies()[row]}
                                                  : Message{{}, replies()[row]});
}

std::uint32_t link_batch_callback(Blueprint& blueprint, BatchCallback callback) {
    const auto index = static_cast<std::uint32_t>(blueprint.callbacks.size());
    blueprint.batch_callbacks.push_back(std::move(callback));
    blueprint.callbacks.emplace_back([index](CommandContext& ctx) {
        Thinker& thinker = thinker_of(ctx);
        Symbol reply;
        LoneCall call(thinker, ctx.row(), reply);
        call.run(thinker.blueprint().batch_callbacks[index]);
        if (reply) call.deliver_reply(0);
    });
    return index;
}

} // namespace mindstack
