export module mindstack.agents:batch;

import mindstack.std;
import mindstack.core;
import :records;

export namespace mindstack {

/// The agents that have come to the same batched command, or are in the same batched State. Each is one row. It is
/// valid only during the callback, and on its thread. A call that is given a bad row, name or number throws an Error.
class AgentBatch {
public:
    /// No batch has more rows.
    static constexpr std::size_t max_size = 16384;

    AgentBatch(const AgentBatch&) = delete;
    AgentBatch& operator=(const AgentBatch&) = delete;

    /// At least 1.
    inline std::size_t size() const { return columns_.agents.size(); }
    inline std::span<const AgentId> agents() const { return columns_.agents; }
    inline std::span<const std::uint64_t> keys() const { return columns_.keys; }
    // These three are the same for every row, and are as in a Command. A State has only its name.
    inline Symbol name() const { return columns_.name; }
    inline Symbol text() const { return columns_.text; }
    inline double number() const { return columns_.number; }
    virtual std::string_view text_of(Symbol symbol) const = 0;

    /// What the host would have drained for one agent, with its target.
    virtual Command row(std::size_t row) const = 0;
    /// Seconds since the agent's last think; 0 outside a think.
    virtual double dt(std::size_t row) const = 0;
    /// Seconds since the agent entered the batched State; 0 for a command.
    virtual double time_in_state(std::size_t row) const = 0;
    /// The agents' own values, one for each row, with all that they have written in this think.
    virtual void get_values(Name name, std::span<float> out) const = 0;
    /// They take effect when the callback returns, and before the replies.
    virtual void set_values(Name name, std::span<const float> numbers) = 0;

    /// One for each row, and all empty at first. A command's reply is a priority message to the agent itself; a State's
    /// is the outcome with which it ends. Writing here is the cheapest way to give a name that the definitions use.
    inline std::span<Symbol> replies() const { return columns_.replies; }
    /// Sets one row's reply, which may be any name and have a payload.
    virtual void reply(std::size_t row, Name message, const Payload& payload = {}) = 0;

protected:
    struct Columns {
        std::span<const AgentId> agents;
        std::span<const std::uint64_t> keys;
        std::span<Symbol> replies;
        Symbol name, text;
        double number = 0;
    };

    inline explicit AgentBatch(const Columns& columns) : columns_(columns) {}
    ~AgentBatch() = default;

private:
    Columns columns_;
};

/// If it throws, none of its replies or values take effect, and each agent of the batch has a fault. It may read its
/// World's columns, as a host input may.
using BatchCallback = std::function<void(AgentBatch& batch)>;

} // namespace mindstack
