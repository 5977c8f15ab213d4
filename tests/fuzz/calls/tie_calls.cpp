// The calls about blackboards, world values, relations, claims and expressions, by the host and by its hooks.
#include "host.hpp"

namespace fuzz::c_api {

namespace {

/// One more agent for each of a bulk call's.
std::vector<mst_agent> partners(Caller& caller, std::size_t count) {
    std::vector<mst_agent> chosen(count);
    for (mst_agent& one : chosen) one = caller.agent();
    return chosen;
}

std::uint32_t own_stance(Choices& in) { return in.below(4) == 3 ? std::uint32_t{MST_STANCE_FACTION} : in.choice(3); }

const char* expression(Choices& in) {
    return in.name({"mood + world.hour / world.wood", "target.distance < 3 and not target.claimed.sit", "threat",
                    "food.age * random", "count(Player, not Busy, within 3)", "target.relation.opinion % time_in_state",
                    "clamp(food.claims, enemy.stance, bed.known)", "1 +", "(moot"});
}

/// A bench, and two who want it.
mst_status found_colony(Host& host, mst_world* world) {
    for (const char* archetype : {"bench", "settler", host.in.among({"settler", "hauler"})}) {
        const mst_vec3 position{static_cast<float>(host.in.below(4)), 1, 0};
        const std::uint64_t key = 100 + host.caller.agents.size();
        mst_spawn_def def;
        mst_spawn_def_init(&def, sizeof def);
        def.positions = &position;
        def.keys = &key;
        mst_agent made = 0;
        // It counts as a call of its own, since one that fails is expected to follow no change.
        ++host.calls;
        if (const mst_status status = mst_world_spawn(world, archetype, &def, &made, 1); status != MST_OK)
            return status;
        host.caller.agents.push_back(made);
    }
    return MST_OK;
}

mst_status claim(Host& host, mst_world* world) {
    const mst_agent agent = host.caller.agent(), target = host.caller.agent();
    const char* const purpose = host.in.purpose();
    mst_bool granted = 0;
    const mst_status status = mst_world_claim(world, agent, target, purpose, host.in.or_null(&granted));
    if (status != MST_OK) return status;
    std::size_t count = 0;
    mst_world_claims_on(world, target, nullptr, 0, &count);
    std::vector<mst_claim> claims(count);
    mst_world_claims_on(world, target, claims.data(), count, &count);
    bool is_listed = false;
    for (const mst_claim& held : claims) is_listed |= held.holder == agent && held.purpose == mst_symbol_of(purpose);
    host.promises.expect(is_listed == (granted != 0), "a claim is listed just if it was granted");
    return status;
}

} // namespace

mst_status change_ties(Host& host, mst_world* world) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    const auto chosen = caller.some_agents();
    const auto others = partners(caller, chosen.size());
    switch (in.below(9)) {
    case 0: {
        const auto [rows, stride] = caller.rows<mst_recollection>(
            chosen.size(), [&] { return mst_recollection{caller.agent(), in.number(), in.vector(), in.below(3)}; });
        return mst_world_remember(world, chosen.data(), chosen.size(), in.entry(), rows.data(), stride);
    }
    case 1: {
        const std::array names{in.world_value(), in.world_value()};
        const std::size_t count = in.below(3);
        const auto [numbers, stride] = caller.rows<double>(count, [&] { return in.number(); });
        return mst_world_set_world_values(world, names.data(), count, numbers.data(), stride);
    }
    case 2: {
        const auto [numbers, stride] = caller.rows<float>(chosen.size(), [&] { return in.number<float>(); });
        return mst_world_set_relations(world, chosen.data(), chosen.size(), in.or_null(others.data()), in.relation(),
                                       numbers.data(), stride);
    }
    case 3: return mst_world_set_stances_towards(world, chosen.data(), chosen.size(), others.data(), own_stance(in));
    case 4:
    case 5: return claim(host, world);
    case 6: return mst_world_release_claims(world, caller.agent(), caller.agent(), in.purpose());
    default: return found_colony(host, world);
    }
}

mst_status read_ties(Host& host, mst_world* world) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    const auto chosen = caller.some_agents();
    const auto others = partners(caller, chosen.size());
    const auto of_pairs = [&]<class Row>(Row blank, auto function, auto... arguments) {
        auto [out, stride] = caller.rows<Row>(chosen.size(), [&] { return blank; });
        return function(world, chosen.data(), chosen.size(), in.or_null(others.data()), arguments..., out.data(),
                        stride);
    };
    switch (in.below(12)) {
    case 0:
        return caller.list<mst_symbol>(
            in.among({mst_world_blackboard_names, mst_world_world_value_names, mst_world_relation_names}), world);
    case 1: return caller.get_rows<mst_recollection>(mst_world_recall, world, in.entry());
    case 2: {
        const std::array names{in.world_value(), in.world_value()};
        auto [out, stride] = caller.rows<double>(names.size(), [] { return 0.0; });
        return mst_world_get_world_values(world, names.data(), names.size(), out.data(), stride);
    }
    case 3: return of_pairs(0.0F, mst_world_get_relations, in.relation());
    case 4: return of_pairs(std::uint32_t{}, mst_world_get_stances_towards);
    case 5: return caller.list<mst_relation>(mst_world_relations_of, world, caller.agent());
    case 6: return caller.list<mst_claim>(in.among({mst_world_claims, mst_world_claims_on}), world, caller.agent());
    case 7: return caller.get<std::uint32_t>(mst_world_get_capacity, world, caller.agent(), in.purpose());
    case 8: return caller.get<double>(mst_world_get_time, world);
    default: return of_pairs(0.0, mst_world_evaluate, expression(in));
    }
}

mst_status call_ties_of_context(Host& host, Context lent, const mst_payload& load) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    mst_context* const it = lent.base;
    auto* const state = static_cast<mst_state_context*>(lent.handle);
    const mst_vec3* const place = load.has_position != 0 ? &load.position : nullptr;
    switch (in.below(18)) {
    case 0: return caller.get<mst_recollection>(mst_context_recall, it, in.entry());
    case 1: return mst_context_remember(it, in.entry(), caller.agent(), place);
    case 2: return caller.get<double>(mst_context_get_world_value, it, in.world_value());
    case 3: return mst_context_set_world_value(it, in.world_value(), in.number());
    case 4: return mst_context_add_world_value(it, in.world_value(), in.number());
    case 5: return caller.get<float>(mst_context_get_relation, it, caller.agent(), in.relation());
    case 6: return mst_context_set_relation(it, caller.agent(), in.relation(), in.number<float>());
    case 7: return mst_context_set_stance_towards(it, caller.agent(), own_stance(in));
    case 8: return caller.get<std::uint32_t>(mst_context_claims_on, it, caller.agent(), in.purpose());
    case 9: return caller.get<mst_bool>(mst_context_holds_claim, it, caller.agent(), in.purpose());
    case 10: return mst_context_spawn(it, in.name({"bench", "player", "settler", "Plain"}), place);
    case 11: {
        const std::array with{in.tag(), in.tag()}, without{in.tag(), in.tag()};
        return caller.list<mst_agent>(mst_context_neighbors_with, it, with.data(), in.below(3), without.data(),
                                      in.below(3), in.choice(4));
    }
    case 12: return mst_state_release_claims(state, caller.agent(), in.purpose());
    case 13:
    case 14:
    case 15: return mst_state_claim(state, caller.agent(), in.purpose(), in.number<float>());
    default: return mst_state_supervise(state, in.name({"Plain", "Owning", "haul", "chores", "rounds"}), &load);
    }
}

} // namespace fuzz::c_api
