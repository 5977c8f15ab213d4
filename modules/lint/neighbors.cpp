module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The rule about archetypes that look for neighbors which they cannot have.
namespace mindstack::linting {
namespace {

constexpr std::string_view landmark = "Landmark";

/// The tags that landmarks have, which are neighbors from any distance; none if there are no landmarks.
Names find_landmark_tags(const Project& project) {
    Names tags;
    const auto add = [&](const plist::Value& holder) {
        const plist::Value* const list = holder.find("tags");
        if (list == nullptr) return;
        if (list->text == landmark) tags.emplace(landmark);
        if (std::ranges::count(list->items, landmark, &plist::Value::text) == 0) return;
        for (const plist::Value& tag : list->items) tags.insert(tag.text);
        // A scene's actor has the tags of its archetype too.
        const plist::Value* const archetype = holder.find("archetype");
        const auto& archetypes = project.catalog[Section::archetypes];
        if (const auto kind = archetypes.find(archetype != nullptr ? archetype->text : ""); kind != archetypes.end())
            if (const plist::Value* more = kind->second.value->find("tags"))
                for (const plist::Value& tag : more->items) tags.insert(tag.text);
    };
    for (const auto& [name, archetype] : project.catalog[Section::archetypes]) add(*archetype.value);
    for (const auto& [name, scene] : project.catalog[Section::scenes])
        if (const plist::Value* actors = scene.value->find("actors"))
            for (const plist::Entry& actor : actors->entries) add(actor.value);
    return tags;
}

class Searches {
public:
    explicit Searches(const Project& project) : project_(project), landmark_tags_(find_landmark_tags(project)) {
        for (const Outline::Formula& formula : project.formulas)
            if (counts_in_vain(formula.text.name)) counting_labels_.insert(formula.label);
    }

    /// Whether the node looks for something that no landmark is.
    bool needs_radius(const Node& node) const {
        if (node.sought_tags) {
            std::string tags;
            for (const Mention& tag : *node.sought_tags) tags += cat(tag.name, ' ');
            if (misses_landmarks(tags)) return true;
        }
        for (const Handler& handler : node.handlers)
            for (const Outline::Command& command : handler.commands) {
                const auto& [name, argument] = command.text;
                if (!command.is_builtin) continue;
                const bool searches = name == "findNearest:" || name == "findRandom:" || name == "askPaths:";
                if (counts_in_vain(argument) || (searches && misses_landmarks(argument.substr(0, argument.find('(')))))
                    return true;
            }
        return counting_labels_.contains(node.label);
    }

private:
    bool misses_landmarks(std::string_view filter) const {
        bool is_forbidden = false;
        for (const std::string_view word : names_in(filter)) {
            const bool is_tag = project_.blueprint->schema.known_tag_bit(Symbol::of(word)) != 0;
            if (word == landmark && !is_forbidden) return false;
            if (is_tag && !is_forbidden && !landmark_tags_.contains(word)) return true;
            is_forbidden = word == "not";
        }
        return landmark_tags_.empty();
    }

    bool counts_in_vain(std::string_view text) const {
        const std::size_t call = text.find("count(");
        return call != text.npos && misses_landmarks(text.substr(call, text.find(')', call) - call));
    }

    const Project& project_;
    Names landmark_tags_, counting_labels_;
};

/// For each unit, a node that needs a radius, in it or in a State that it may run; or null.
std::vector<const Node*> find_seekers(const Project& project) {
    const Searches searches(project);
    std::vector<std::vector<std::uint32_t>> users(project.units.size());
    std::vector<std::pair<std::uint32_t, const Node*>> open;
    for (const Node& node : project.nodes) {
        if (searches.needs_radius(node)) open.emplace_back(node.unit, &node);
        const auto runs = [&](std::string_view state) {
            if (const std::uint32_t unit = project.find_unit(state); unit != no_index) users[unit].push_back(node.unit);
        };
        if (node.role == Role::child) runs(node.name.name);
        for (const Handler& handler : node.handlers)
            for (const Effect& effect : handler.effects)
                if (installs_machine(effect) || effect.kind == EffectKind::pushes_state ||
                    effect.kind == EffectKind::switches_state)
                    runs(effect.name);
    }
    std::vector<const Node*> seekers(users.size());
    for (std::size_t next = 0; next < open.size(); ++next) {
        const auto [unit, node] = open[next];
        if (seekers[unit] != nullptr) continue;
        seekers[unit] = node;
        for (const std::uint32_t user : users[unit]) open.emplace_back(user, node);
    }
    return seekers;
}

} // namespace

void check_neighbors(Project& project) {
    const auto& definitions = project.catalog[Section::archetypes];
    // If the host makes landmarks, any tag may be one's.
    if (definitions.empty() || project.mentions.contains(landmark) ||
        std::ranges::count(project.vocabulary.tags, landmark, &Mention::name) != 0)
        return;
    Names parents;
    for (const auto& [name, definition] : definitions)
        if (const plist::Value* parent = definition.value->find("like")) parents.insert(parent->text);
    const std::vector<const Node*> seekers = find_seekers(project);
    for (const Archetype& archetype : project.blueprint->archetypes) {
        const auto definition = definitions.find(project.blueprint->names.text(archetype.name));
        if (archetype.neighbors.radius > 0 || definition == definitions.end()) continue;
        const auto& [name, own] = *definition;
        // A parent may leave the radius to its heirs, and a radius of 0 that is written out is meant.
        if (parents.contains(name) || own.value->find("neighbor_radius") != nullptr) continue;
        std::vector<std::uint32_t> states{archetype.first_state};
        for (const Rung& rung : archetype.ladder.rungs) states.push_back(rung.state);
        for (const Interrupt& interrupt : archetype.interrupts) states.push_back(interrupt.state);
        const auto seeking =
            std::ranges::find_if(states, [&](std::uint32_t it) { return it != no_index && seekers[it] != nullptr; });
        if (seeking != states.end())
            project.report.warning(Rule::no_neighbors, own.where, name,
                                   cat("archetype '", name, "' has no neighbors, so '", seekers[*seeking]->label,
                                       "' finds nobody; give it a 'neighbor_radius'"));
    }
}

} // namespace mindstack::linting
