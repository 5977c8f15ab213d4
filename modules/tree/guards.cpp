module mindstack.tree;

import mindstack.std;

namespace mindstack::tree {

AgentId Guards::target() const {
    if (frame_.payload == no_index) return AgentId::none;
    return thinker_.storage().agents.if_alive(thinker_.chunk().messages[frame_.payload].message.subject);
}

Asker Guards::asker_for(const Expression& expression, std::uint32_t node) const {
    const Storage& storage = thinker_.storage();
    Asker asker{.slot = thinker_.slot(),
                .dt = thinker_.period(),
                .time_in_state = storage.now - runs_of(thinker_.chunk())[TreeFrame(frame_).entry()].time()};
    if (frame_.payload != no_index) {
        const Message& payload = thinker_.chunk().messages[frame_.payload].message;
        asker.target = {payload.subject, payload.position};
        asker.sender = payload.sender;
    }
    if (expression.counts_neighbors) asker.neighbors = thinker_.own().neighbors();
    // Looking ahead at a node must give what starting it does, so the draw is not from the agent's stream.
    if (expression.reads(InputSource::random))
        asker.seed =
            pure_seed(storage, asker.slot, mix(tree_.flat[node].path.value + rounds()) + expression.name.value);
    thinker_.inputs().report_again();
    horizon_ = storage.now;
    return asker;
}

Blame Guards::blame(const Expression& expression, std::uint32_t node) const {
    return evaluate_and_blame(expression, thinker_, OwnView::thinker, asker_for(expression, node));
}

double Guards::value_of(const Expression& expression, std::uint32_t node, bool traces_false) const {
    if (traces_false && thinker_.mind().traced) {
        const Blame found = blame(expression, node);
        const auto why = thinker_.because(tree_.flat[node].path);
        const auto place = thinker_.at(tree_.nodes[node].where);
        if (!is_true(found.result)) found.trace(thinker_, expression);
        return found.result;
    }
    std::array<double, max_expression_depth> stack;
    const Asker asker = asker_for(expression, node);
    return evaluate(expression, thinker_, OwnView::thinker, {&asker, 1}, stack)[0];
}

bool Guards::holds(const Expression& condition, std::uint32_t node, bool is_traced) const {
    return is_true(value_of(condition, node, is_traced));
}

std::optional<double> Guards::end_of_cooldown(std::uint32_t node) const {
    return end_of_rest(thinker_.storage(), thinker_.slot(), tree_.name, tree_.flat[node].path, std::nullopt);
}

Name Guards::refusal(std::uint32_t node, bool is_traced) const {
    const NodeCode& code = *tree_.flat[node].code;
    if (const auto ready = code.cooldown.is_given ? end_of_cooldown(node) : std::nullopt) {
        horizon_ = std::min(horizon_, *ready);
        return word::cooldown;
    }
    if (code.entry_test && !holds(*code.entry_test, node, is_traced)) return word::entry_test;
    if (code.running_test && !holds(*code.running_test, node, is_traced)) return word::running_test;
    if (!code.purpose) return {};
    horizon_ = thinker_.storage().now;
    const AgentId wanted = target();
    const bool may_ask =
        wanted != AgentId::none && has_room(thinker_.storage(), slot_of(wanted), code.purpose, thinker_.slot());
    return may_ask ? Name{} : word::claim;
}

double Guards::appeal(std::uint32_t child) const {
    const NodeCode& code = *tree_.flat[child].code;
    const Amount& given = code.score.is_given ? code.score : code.weight;
    const double number = given.is_given ? amount(given, child) : 1;
    // The limit keeps a sum of weights finite.
    return number > 0 ? std::min(number, plist::Range{}.highest) : 0;
}

Status Guards::outlook(std::uint32_t node, Findings* findings) const {
    if (!tree_.flat[node].is_guarded) return Status::running;
    const std::size_t earlier = findings != nullptr ? findings->obstacles.size() : 0;
    const Name refused = refusal(node, findings != nullptr && findings->is_traced);
    const Status inside = refused ? Status::failed : outlook_inside(node, findings);
    const Status result = shaped(inside, tree_.flat[node].code->shaping);
    if (findings == nullptr) return result;
    if (result != Status::failed)
        findings->obstacles.resize(earlier);
    else if (refused || inside == Status::succeeded)
        findings->obstacles.push_back({node, refused ? refused : word::inverted});
    return result;
}

Status Guards::outlook_inside(std::uint32_t node, Findings* findings) const {
    const Node& own = tree_.flat[node];
    if (own.kind == Kind::condition) {
        if (holds(*own.code->test, node, findings != nullptr && findings->is_traced)) return Status::succeeded;
        if (findings != nullptr) findings->obstacles.push_back({node, word::condition});
        return Status::failed;
    }
    if (is_leaf(own.kind)) return Status::running;
    if (own.kind == Kind::parallel) return outlook_of_parallel(node, findings);
    const Status passed = is_choice(own.kind) ? Status::failed : Status::succeeded;
    for (std::uint32_t child = node + 1; child < own.end; child = tree_.flat[child].end) {
        if (is_weighed(own.kind) && appeal(child) == 0) continue;
        const Status result = outlook(child, findings);
        if (result == passed) continue;
        // Another child may be the one that is chosen.
        return is_weighed(own.kind) ? Status::running : result;
    }
    return passed;
}

Status Guards::outlook_of_parallel(std::uint32_t node, Findings* findings) const {
    Tally tally;
    tree_.each_child(node, [&](std::uint32_t child) { tally.add(outlook(child, findings)); });
    return tally.result(tree_.flat[node].code->policy);
}

} // namespace mindstack::tree
