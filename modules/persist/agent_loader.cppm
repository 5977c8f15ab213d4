module mindstack.persist:agent_loader;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;

namespace mindstack::persist {

/// Reads agents into a Simulation, fitting them to its definitions by name.
class AgentLoader {
public:
    /// `saved_values` are the values that the saved World knew.
    AgentLoader(Simulation& simulation, FieldReader& fields, const NameList& saved_values);

    /// The slot is live and blank.
    void load(Slot slot);
    /// Call it once every agent is there, since mending looks at enemies.
    /// The claims of agents that are imported need room at their targets.
    LoadReport finish(bool is_import);

private:
    struct SavedFrame {
        Symbol name;
        StateKind kind = StateKind::code;
        bool is_rung = false;
        Frame frame;
        std::optional<Message> payload;
        Reader record{{}};
    };

    void load_columns(const Archetype& archetype);
    SavedFrame read_frame();
    /// Gives the depth of the saved stack.
    std::uint32_t load_stack();
    /// Says whether the States above this one can be kept too.
    bool place_frame(SavedFrame& saved);
    void push(Frame frame);
    void push_unentered(std::uint32_t state, std::uint8_t rung);
    void load_faculties();
    void load_last_uses(Faculties& faculties);
    void load_task(Faculties& faculties, bool ended);
    void load_additions(std::uint32_t depth);
    void load_blackboard();
    void load_relations();
    void load_bearings();
    void mend_enemy_stance();
    void mend_blackboard();
    void mend_claims(bool is_import);
    void mend(Slot slot, bool is_import);
    void select(Slot slot);

    Simulation& simulation_;
    Storage& storage_;
    const Blueprint& blueprint_;
    FieldReader& fields_;
    const NameList& saved_values_;
    Slot slot_ = 0;
    Mind* mind_ = nullptr;
    Chunk* chunk_ = nullptr;
    std::vector<std::uint32_t> kept_frames_; ///< By position in the saved stack.
    std::vector<Slot> loaded_;
    std::set<Slot> with_enemy_stance_; ///< Those whose saves say what their stance towards their enemy last was.
    LoadReport totals_;
};

void load_world_additions(FieldReader& fields, Simulation& simulation);
/// What `WorldWriter::labels` wrote, if anything.
void load_labels(FieldReader& fields, Storage& storage, std::span<const AgentId> agents);

} // namespace mindstack::persist
