export module mindstack.batches:call;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

namespace mindstack {

/// One call of a batch callback: what the host may ask in it, and what it has answered.
class BatchCall : public AgentBatch {
public:
    std::string_view text_of(Symbol symbol) const final;
    Command row(std::size_t row) const final;
    double dt(std::size_t row) const final;
    double time_in_state(std::size_t row) const final;
    void get_values(Name name, std::span<float> out) const final;
    void set_values(Name name, std::span<const float> numbers) final;
    void reply(std::size_t row, Name message, const Payload& payload) final;

    /// If the callback throws, its replies and values are dropped, and the exception goes on.
    void run(const LinkedBatch& batch);
    /// A run of `size()` for each value that the host has set.
    inline std::span<const SelfWrite> values() const { return std::span(values_).subspan(first_value_); }
    inline bool has_payloads() const { return !messages_.empty(); }
    /// Gives the Thinker's agent the reply of a row that has one: as a message, or as its State's outcome.
    void deliver_reply(std::size_t row) const;

protected:
    /// The values that the host sets go at the end of `values`.
    inline BatchCall(Thinker& thinker, const Columns& columns, std::vector<SelfWrite>& values)
        : AgentBatch(columns), thinker_(thinker), values_(values), first_value_(values.size()) {}
    ~BatchCall() = default;

    /// An empty one for each row, to hold the replies' payloads. Few callbacks give any.
    virtual std::span<Message> make_messages() = 0;
    virtual Command row_at(std::size_t row) const = 0;
    virtual double dt_at(std::size_t row) const = 0;
    /// What the agent has written in this think, before this call.
    virtual std::span<const SelfWrite> writes_at(std::size_t row) const = 0;

    Thinker& thinker_;

private:
    std::size_t checked(std::size_t row) const;
    std::uint32_t column_of(Name value, std::size_t count) const;

    bool is_of_state_ = false;
    std::span<Message> messages_;
    std::vector<SelfWrite>& values_;
    std::size_t first_value_;
};

/// Adds a batch callback to a Blueprint, and gives its index. Where a think cannot pause, it gets a batch of one.
export std::uint32_t link_batch_callback(Blueprint& blueprint, LinkedBatch batch);

} // namespace mindstack
