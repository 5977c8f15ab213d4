export module mindstack.agents:batch;

import mindstack.std;
import mindstack.core;
import :records;

export namespace mindstack {

/// The agents that have reached the same batched command, or that are in the same batched State, with one row for each.
/// It is valid only during the callback, and only on the callback's thread. A bad row, name or number throws an Error.
class AgentBatch {
public:
    /// The most rows that a batch can have.
    static constexpr std::size_t max_size = 16384;

    AgentBatch(const AgentBatch&) = delete;
    AgentBatch& operator=(const AgentBatch&) = delete;

    /// Returns the number of rows, which is at least 1.
    inline std::size_t size() const { return columns_.agents.size(); }
    /// Returns the agent of each row.
    inline std::span<const AgentId> agents() const { return columns_.agents; }
    /// Returns each agent's key, which is the host's own id for it.
    inline std::span<const std::uint64_t> keys() const { return columns_.keys; }
    /// Returns the name of the command or State.
    inline Symbol name() const { return columns_.name; }
    /// Returns the command's argument, which is the same for every row. It is empty for a State.
    inline Symbol text() const { return columns_.text; }
    /// Returns the number that the command's argument starts with, or 0.
    inline double number() const { return columns_.number; }
    /// Returns the name of a Symbol.
    virtual std::string_view text_of(Symbol symbol) const = 0;

    /// Returns the Command that the host would have drained for one agent, which includes its target.
    virtual Command row(std::size_t row) const = 0;
    /// Returns the seconds since one agent's last think, or 0 outside a think.
    virtual double dt(std::size_t row) const = 0;
    /// Returns the seconds since one agent entered the batched State, or 0 for a command.
    virtual double time_in_state(std::size_t row) const = 0;
    /// Writes each agent's value `name` to `out`, including changes that were made in this think.
    virtual void get_values(Name name, std::span<float> out) const = 0;
    /// Sets each agent's value `name`. The values change when the callback returns, before the replies are handled.
    virtual void set_values(Name name, std::span<const float> numbers) = 0;

    /// Returns the array in which to write each agent's reply. Every reply starts empty. For a command, a reply is a
    /// priority message to the agent. For a State, it is the outcome with which the State ends. This is the cheapest
    /// way to reply, but only with a name that the definitions use.
    inline std::span<Symbol> replies() const { return columns_.replies; }
    /// Sets the reply for one row. Unlike with `replies`, the message may be any name, and may have a payload.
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

/// Handles a batch of agents. It may read its World with the same functions as a host input. If it throws, none of its
/// replies or values take effect, and each agent in the batch gets a fault Event.
using BatchCallback = std::function<void(AgentBatch& batch)>;

} // namespace mindstack
