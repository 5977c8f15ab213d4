export module mindstack.batches:gathering;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import :call;
import :sorting;

export namespace mindstack {

/// The thinks of one job that wait at batched commands. It answers them in waves: each wave makes one call for each
/// command at which agents wait, and runs each agent on until its think ends or it waits again. Agents come in order,
/// and at most `AgentBatch::max_size` of them between two calls of `answer_all`.
class Gathering {
public:
    explicit Gathering(Thinker& thinker);

    /// Takes a think that has run without the Thinker, and has nothing to do after its list.
    void add(const Bookmark& at);
    /// Takes the first of some thinks that have started, for as long as their lists are empty or begin with a batched
    /// command. Gives the rest.
    std::span<Bookmark> add_first(std::span<Bookmark> started);
    /// Takes the Thinker's think, which has paused.
    void add_paused();
    /// Ends all those thinks.
    void answer_all();

private:
    class Call;

    struct Waiting {
        Slot slot = 0;
        std::uint32_t kept = 0; ///< Its place in its Wave's `kept`, if it has had the Thinker.
        double dt = 0;
    };
    /// Those who wait at one batched command of one list.
    struct Queue {
        Waiting* end = nullptr;
        Waiting* limit = nullptr; ///< Both are null while nobody waits, so that one test finds the first agent too.
        std::vector<Waiting> room;
        const CommandList* list = nullptr;
        const Instruction* command = nullptr;

        inline std::span<const Waiting> agents() const { return {room.data(), end}; }
    };
    /// What the Thinker held for a think that has paused. Its writes and notes begin where those of the one before end.
    struct Kept {
        std::uint32_t steps = 0;
        std::size_t end_of_writes = 0, end_of_notes = 0;
        double period = 0;
    };
    struct Wave {
        std::vector<Queue> queues;        ///< By the number of the site.
        std::vector<std::uint32_t> sites; ///< Those at which agents wait, in order of the first to come.
        std::vector<Kept> kept{Kept{}};   ///< The first is nobody's.
        std::vector<SelfWrite> writes;
        std::vector<double> notes;

        std::span<const SelfWrite> writes_of(std::uint32_t kept_at) const;
        void clear();
    };

    void note_sent(Slot slot);
    void wait(Queue& queue, const CommandList& list, const Instruction& command, Waiting waiting);
    void make_room(Queue& queue, const CommandList& list, const Instruction& command);
    void fill_columns(std::span<const Waiting> agents);
    void answer(Queue& queue);
    std::span<const std::uint32_t> rows_with_more_to_do(std::span<const Waiting> agents, bool all);
    void resume(const Queue& queue, const Call& call, std::size_t row);

    Thinker& thinker_;
    Wave present_, next_;
    bool is_open_ = false; ///< An agent has come since the last `answer_all`.
    OutboxSorter sorter_;

    // Room for one call.
    std::vector<AgentId> ids_;
    std::vector<std::uint64_t> keys_;
    std::vector<Symbol> replies_;
    std::vector<Message> messages_;
    std::vector<SelfWrite> values_;
    std::vector<std::uint32_t> rows_;
};

} // namespace mindstack
