module mindstack.persist:world_writer;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;
import :file;

namespace mindstack::persist {

/// Writes the parts of a World in their one canonical form: to save it, to hash it, or to compare it with another.
class WorldWriter {
public:
    WorldWriter(const Simulation& simulation, FieldWriter::Purpose purpose, const IdTranslator* translator = nullptr);

    inline FieldWriter& fields() { return fields_; }

    void preamble();
    /// All that belongs to no agent.
    void surroundings();
    /// A live slot's own numbers, and then its agent.
    void slot(Slot slot);
    void agent(Slot slot);
    /// In a save they follow the agents. Elsewhere they are part of the surroundings.
    void world_additions();
    /// They decide nothing, so only a save has them. The reader must know the same agents in the same order.
    void labels(std::span<const AgentId> agents);
    std::vector<std::byte> sealed(Contents contents);

private:
    void stances();
    void agent_additions(Slot slot, bool has_any);
    bool has_additions(Slot slot) const;
    // They end the additions, and are left out if they have nothing to say.
    bool has_bearings(Slot slot) const;
    void bearings(Slot slot);
    bool has_late_rows() const;
    void late_rows();
    template <class Write>
    void additions(bool has_any, Write write);
    void columns(Slot slot);
    void frame(const Chunk& chunk, const Frame& frame);
    /// In a description, ends the fields of a State, a task or a blackboard entry.
    void end_owner();
    void faculties(const Chunk& chunk, const Faculties& faculties);

    const Simulation& simulation_;
    const Storage& storage_;
    FieldWriter fields_;
    std::vector<std::uint32_t> stack_; ///< The agent's Frames, from the bottom.
    std::vector<std::pair<std::uint64_t, float>> named_;
};

} // namespace mindstack::persist
