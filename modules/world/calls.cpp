module mindstack.world;

import mindstack.std;
import :calls;

namespace mindstack {
namespace {

void require_utf8(const Storage& storage, std::span<const Name> names) {
    for (const Name name : names)
        if (!storage.names.contains(name.symbol) && !is_utf8(name.text)) refuse_argument("a name must be UTF-8");
}

} // namespace

void require_same_length(std::size_t agents, std::size_t rows) {
    if (agents != rows) refuse_argument(cat("there are ", agents, " agents, but ", rows, " rows"));
}

void check_route(std::span<const Vec3> route) {
    if (route.size() > Mind::max_route)
        throw Error(ErrorCode::limit, cat("a route has at most ", Mind::max_route, " points"));
    if (!std::ranges::all_of(route, [](Vec3 point) { return is_finite(point); }))
        refuse_argument("a point of the route is not finite");
}

void require_finite(const Storage& storage, AgentId agent, std::string_view what, double number,
                    const std::optional<Vec3>& position) {
    if (!is_finite(number) || (position && !is_finite(*position)))
        refuse_argument(cat("the ", what, " for ", storage.agents.describe(agent), " is not finite"));
}

void admit_names(Storage& storage, std::span<const Name> names) {
    require_utf8(storage, names);
    for (const Name name : names) storage.names.add(name);
}

void admit_to_schema(Storage& storage, const SchemaNames& names) {
    for (const auto list : {names.tags, names.factions, names.values}) require_utf8(storage, list);
    storage.agents.schema.check(names);
    for (const auto list : {names.tags, names.factions, names.values}) admit_names(storage, list);
}

std::string_view text_of(const Storage& storage, Name name) {
    return name.text.empty() ? storage.names.text(name.symbol) : name.text;
}

std::span<const AgentId> just(const Storage& storage, const AgentId& agent) {
    storage.agents.checked_slot(agent);
    return {&agent, 1};
}

} // namespace mindstack
