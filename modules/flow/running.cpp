module mindstack.flow;

import mindstack.std;

namespace mindstack {
namespace {

void run_child(Thinker& thinker, std::uint32_t child) {
    FlowFrame(*thinker.top()).child() = child;
    thinker.stack().request_child(child);
}

} // namespace

void Flow::enter(Thinker& thinker) const { run_child(thinker, start); }

bool Flow::think(Thinker& thinker) const {
    // A Flow is on top only if its last request came to nothing.
    thinker.set_where(where);
    run_child(thinker, start);
    return true;
}

void Flow::resume(Thinker& thinker, Symbol outcome) const {
    const std::uint32_t ended = FlowFrame(*thinker.top()).child(), child = ended != no_index ? ended : start;
    const auto row_for = [&](Symbol wanted) {
        return std::ranges::find_if(rows, [&](const Row& row) { return row.child == child && row.outcome == wanted; });
    };
    auto row = thinker.stack().uncovered_by_rung() ? rows.end() : row_for(outcome);
    // The ladder cut the child short, so it has another go.
    if (row == rows.end() && (thinker.stack().uncovered_by_rung() || outcome == words::alert_changed.symbol))
        return run_child(thinker, child);
    if (row == rows.end()) row = row_for(words::otherwise.symbol);
    if (outcome) thinker.set_cause(outcome);
    if (row != rows.end()) thinker.set_where(row->where);
    if (row != rows.end() && row->next != no_index)
        run_child(thinker, row->next);
    else
        thinker.stack().request(Change::end, no_index, row != rows.end() ? row->ending : outcome);
}

} // namespace mindstack
