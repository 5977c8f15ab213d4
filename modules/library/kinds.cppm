export module mindstack.library:kinds;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.code;
import mindstack.flow;
import mindstack.machine;
import mindstack.brain;
import mindstack.tree;

// The one list of the kinds of State.
namespace mindstack {

void declare_code_states(const ByName<Definition>& states, Linker& linker);
Outline outline_code_state(std::string_view name, const Definition& definition, const StateType* linked,
                           Outliner& outliner);
/// Adds the factory and the tuning keys of a code State or Task, and gives the factory's number.
std::uint32_t link_code(const Definition& code, Linker& linker);

inline constexpr KindDescriptor code_kind{
    .kind = StateKind::code,
    .section = "states",
    .title = "a code State",
    .is_code = true,
    .make = make_state<CodeState>,
    .declare = declare_code_states,
    .outline = outline_code_state,
};

} // namespace mindstack

export namespace mindstack {

/// States are numbered and linked in this order, and the numbers of their tags follow from it, so add a kind at the
/// end.
inline constexpr std::array state_kinds{machine_kind, brain_kind, flow_kind, code_kind, tree_kind};

static_assert(state_kinds.size() == state_kind_words.size(), "Each kind needs a StateKind, and a word for it.");
static_assert(state_kinds.front().kind == StateKind::machine, "MachineUpdates takes Machines for the first States.");

Dialect dialect_of(const KindDescriptor& kind, Rules rules);

/// Outlines a definition without a Library. The Effects of a command that names a lane or a value may be missing, and
/// so may what it takes from other definitions, unless it is given as `linked` too.
Outline outline_alone(const KindDescriptor& kind, std::string_view name, const Definition& definition,
                      const Vocabulary& vocabulary, OutlineListener& listener, const StateType* linked = nullptr);

} // namespace mindstack
