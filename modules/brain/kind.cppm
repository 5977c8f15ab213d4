export module mindstack.brain:kind;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :state;

// The descriptor of Brains, and of the packs that they share.
namespace mindstack {

void check_brain(std::string_view name, const plist::Value& value, Diagnostics& found);
void check_pack(std::string_view name, const plist::Value& value, Diagnostics& found);
std::span<const plist::Value> packs_of(const plist::Value& brain);
std::span<const Builtin> brain_builtins();
/// Declares the purposes that the behaviours of Brains, or of packs, claim for.
void declare_purposes(const ByName<Definition>& definitions, Linker& linker);
void link_brains(const KindLinking& linking);
Outline outline_brain(std::string_view name, const Definition& definition, const StateType* linked, Outliner& outliner);
Outline outline_pack(std::string_view name, const plist::Value& value, Outliner& outliner);

inline constexpr KindRule never_blocks{
    "never-blocks", "A consideration on 'cooldown' cannot keep its behaviour from running again.",
    "A consideration only lowers a score, and any score above 0 wins when the Brain has nothing else to choose. No "
    "other behaviour of this Brain is sure to be on offer.",
    "Give the behaviour the key 'cooldown = SECONDS', which forbids it for that long, or add a behaviour to fall back "
    "on."};
inline constexpr std::array brain_rules{never_blocks};

export inline constexpr KindDescriptor brain_kind{
    .kind = StateKind::brain,
    .section = "brains",
    .title = "a Brain",
    .check = check_brain,
    .shared = {.name = "packs",
               .check = check_pack,
               .used_by = packs_of,
               .declare = declare_purposes,
               .outline = outline_pack},
    .make = make_state<Brain>,
    .declare = declare_purposes,
    .link = link_brains,
    .builtins = brain_builtins,
    .outline = outline_brain,
    .rules = brain_rules,
    .instead_of_foreign_messages = "a behaviour has on_start, on_think and on_stop",
};

} // namespace mindstack
