module mindstack.world;

import mindstack.std;
import mindstack.plist;
import mindstack.expressions;
import :calls;

// Working out an expression that the host gives.
namespace mindstack {
namespace {

Expression compile_for_host(const Storage& storage, std::string_view text) {
    if (!is_utf8(text)) refuse_argument("an expression must be UTF-8");
    // In quotes, as a file would have it, so that a mistake gets its line and its caret.
    const auto source = std::make_shared<const Source>(Source{"<expression>", cat('"', text, '"')});
    BlueprintNames names(storage.blueprint, storage.agents.schema, storage.names);
    Diagnostics found;
    std::optional<Expression> compiled =
        compile_expression({std::string(text), {source, 1, 1}}, names, ExpressionUse::command, found);
    if (!compiled) throw Error(ErrorCode::invalid_argument, found.without_codes());
    return std::move(*compiled);
}

Asker asker_for_host(const Storage& storage, Slot slot, AgentId target) {
    Asker asker{.slot = slot, .target = {target}};
    if (const Frame* top = storage.top_of(slot); top != nullptr && top->entered)
        asker.time_in_state =
            storage.now - storage.type_of(*top).entered_at(storage.chunk_of(slot), *top).value_or(unknown);
    asker.seed = pure_seed(storage, slot, storage.agents.is_alive(target) ? storage.seed_of(slot_of(target)) : 0);
    return asker;
}

} // namespace

std::optional<double> World::evaluate(AgentId agent, std::string_view expression, AgentId target) {
    double result = 0;
    evaluate(just(gate_.storage(), agent), expression, {&target, 1}, {&result, 1});
    return std::isnan(result) ? std::nullopt : std::optional(result);
}

Skipped World::evaluate(std::span<const AgentId> agents, std::string_view expression, std::span<const AgentId> targets,
                        std::span<double> out) {
    require_same_length(agents.size(), out.size());
    if (!targets.empty()) require_same_length(agents.size(), targets.size());
    const Expression compiled = compile_for_host(gate_.storage(), expression);
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        std::vector<Asker> askers;
        std::vector<std::size_t> rows;
        std::vector<std::vector<Slot>> neighbors(compiled.counts_neighbors ? max_askers : 0);
        std::vector<double> stack(compiled.depth * std::min(agents.size(), max_askers));
        const auto evaluate_batch = [&] {
            if (askers.empty()) return;
            const auto results = mindstack::evaluate(compiled, simulation.thinker(), OwnView::columns, askers, stack);
            for (std::size_t at = 0; at < rows.size(); ++at) out[rows[at]] = results[at];
            askers.clear();
            rows.clear();
        };

        simulation.thinker().inputs().report_again();
        std::ranges::fill(out, 0);
        Skipped skipped = each_alive(storage.agents, agents, [&](std::size_t row, Slot slot) {
            askers.push_back(asker_for_host(storage, slot, targets.empty() ? AgentId::none : targets[row]));
            if (compiled.counts_neighbors) {
                storage.find_neighbors(slot, neighbors[rows.size()]);
                askers.back().neighbors = neighbors[rows.size()];
            }
            rows.push_back(row);
            if (rows.size() == max_askers) evaluate_batch();
        });
        evaluate_batch();
        return skipped;
    });
}

} // namespace mindstack
