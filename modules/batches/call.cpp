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
    std::span<Message> make_messages() override { return {&message_, 1}; }
    Command row_at(std::size_t /*row*/) const override { return row_; }
    double dt_at(std::size_t /*row*/) const override { return thinker_.dt(); }
    std::span<const SelfWrite> writes_at(std::size_t /*row*/) const override { return thinker_.own().writes(); }

    const Command& row_;
    Message message_;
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
    const Slot slot = slot_of(agents()[checked(row)]);
    return is_of_state_ ? thinker_.storage().now - thinker_.storage().top_of(slot)->time : 0;
}

void BatchCall::get_values(Name name, std::span<float> out) const {
    const std::uint32_t column = column_of(name, out.size());
    for (std::size_t row = 0; row < size(); ++row) {
        out[row] = thinker_.storage().agents.values[column][slot_of(agents()[row])];
        for (const SelfWrite& write : writes_at(row))
            if (write.sets_value(column)) out[row] = write.number;
        for (std::size_t at = row; at < values().size(); at += size())
            if (values()[at].sets_value(column)) out[row] = values()[at].number;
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
    if (!payload.empty() && !has_payloads()) messages_ = make_messages();
    if (has_payloads()) messages_[row] = {payload, replies()[row]};
}

void BatchCall::run(const LinkedBatch& batch) {
    is_of_state_ = batch.is_state;
    std::ranges::fill(replies(), Symbol{});
    const ColumnLoan loan(thinker_.storage());
    try {
        batch.callback(*this);
    } catch (...) {
        std::ranges::fill(replies(), Symbol{});
        values_.resize(first_value_);
        throw;
    }
}

void BatchCall::deliver_reply(std::size_t row) const {
    const Symbol reply = replies()[row];
    // A reply that was written over an earlier one does not get that one's payload.
    const Message message = has_payloads() && messages_[row].name == reply ? messages_[row] : Message{{}, reply};
    if (!is_of_state_) return thinker_.inbox().send_priority(message);
    const auto why = thinker_.because(words::think.symbol);
    thinker_.stack().request(Change::end, no_index, reply,
                             message.empty() ? std::nullopt : std::optional<Payload>(message));
}

std::uint32_t link_batch_callback(Blueprint& blueprint, LinkedBatch batch) {
    const auto index = static_cast<std::uint32_t>(blueprint.callbacks.size());
    blueprint.batch_callbacks.push_back(std::move(batch));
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
