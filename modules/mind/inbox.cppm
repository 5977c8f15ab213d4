export module mindstack.mind:inbox;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :blueprint;
import :state;

export namespace mindstack {

/// Who posted the message that an agent is answering.
enum class Prompter : std::uint8_t { itself, agent, host };

/// Takes in messages and signals for the Thinker's agent, and hands them to its top State.
class Inbox {
public:
    inline explicit Inbox(Thinker& thinker) : thinker_(thinker) {}

    /// What is known of the message that is being handled. It is forgotten when the handler returns.
    struct Handling {
        const Message* message = nullptr;
        IncidentId claimed = IncidentId::none; ///< The incident that has been let through to the alert level.
        bool retargeted = false;               ///< The State has chosen a target of its own since.
    };

    void post(const Message& posted);
    /// Runs the top State's handler, now if no hook is running or the running one allows it, and else afterwards.
    void send_priority(const Message& sent);
    /// If too many wait, the least important is dropped. Says whether this one is kept.
    bool add_signal(const PendingSignal& signal);
    void drop(Symbol name);
    void replace(List messages);

    /// Delivers all that has been posted so far.
    void deliver_all();
    /// Runs the top State's handler for a message. No hook may be running, unless it lets replies nest.
    void deliver(const Message& delivered, bool priority);
    /// `topic` is for a stimulus that has no incident; see `Incidents::notice`.
    void deliver_stimulus(Sense sense, const Stimulus& stimulus, IncidentId topic);
    /// Delivers the next priority message that had to wait for a hook. False if there is none.
    bool deliver_deferred();
    /// Gives the top Frame the replies that have been deferred since `deferred_count` gave `first`, so that they do not
    /// go to a child of its.
    void deliver_replies(std::size_t first);
    inline std::size_t deferred_count() const { return deferred_.size(); }
    /// For a top State that is paused: hands its supervisors the waiting messages that only they have handlers for.
    void deliver_to_supervisors();
    inline void forget_deferred() {
        deferred_.clear();
        next_deferred_ = 0;
    }

    /// The message that is being handled, or null.
    inline const Message* message() const { return handling_.message; }
    /// The same, unless the State has chosen a target of its own since.
    inline const Message* message_in_force() const { return handling_.retargeted ? nullptr : handling_.message; }
    inline void note_new_target() { handling_.retargeted = true; }
    Prompter prompter() const;
    /// Whether the message that is being handled may raise the alert level. Each incident does so only once.
    bool claim_incident();

    // Each of these holds until the end of the scope.
    inline Scoped<Handling> handle(const Message& message, IncidentId claimed) {
        return {handling_, {&message, claimed}};
    }
    inline Scoped<const Message*> set_message_aside() { return {handling_.message, nullptr}; }
    /// Whether a priority message to the agent itself is handled at once, inside the hook that is running.
    inline Scoped<bool> nest_replies(bool nest = true) { return {nests_replies_, nest}; }
    /// Whether the message that is being handled answers one of the agent's own commands.
    inline bool is_reply() const { return nests_replies_ || is_reply_; }

private:
    friend class Thinker;

    Thinker& thinker_;
    Handling handling_;
    bool nests_replies_ = false;
    Prompter poster_ = Prompter::itself; ///< Of the message that `deliver_all` is delivering.
    struct Deferred {
        Message message;
        bool is_reply = false;
    };
    bool is_reply_ = false;
    std::vector<Deferred> deferred_;
    std::size_t next_deferred_ = 0;
};

} // namespace mindstack
