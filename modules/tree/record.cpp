module mindstack.tree;

import mindstack.std;

// Saving a Tree, and loading it under definitions that may have changed.
namespace mindstack::tree {
namespace {

using Role = Run::Role;

/// What a Run holds is saved as what it is, so that times are shifted and ids are translated.
template <class Fields>
void transfer_run(Fields& fields, Run& run) {
    const auto as = [&]<class Held>(Held held, auto transfer) {
        held = std::bit_cast<Held>(run.held);
        transfer(held);
        run.held = std::bit_cast<std::uint64_t>(held);
    };
    fields.choice("node's part", run.role, Role::leaf);
    fields.choice("node's status", run.status, Status::pending);
    switch (run.role) {
    case Role::timeout:
    case Role::every_think:
    case Role::wait: return as(0.0, [&](double& time) { fields.time("node's time", time); });
    case Role::claim: return as(AgentId{}, [&](AgentId& target) { fields.field("node's claim", target); });
    case Role::task: return as(TaskId{}, [&](TaskId& task) { fields.field("node's task", task); });
    case Role::repeat:
    case Role::retry: return fields.field("node's count", run.held);
    default: return;
    }
}

void save_runs(FieldWriter& fields, const Pool<Run>& runs, std::uint32_t& at, std::uint32_t end) {
    std::size_t count = 0;
    for (std::uint32_t ahead = at; ahead != no_index && runs[ahead].node < end; ahead = runs[ahead].next) ++count;
    fields.count("a node's parts", count);
    for (; count > 0; --count, at = runs[at].next) {
        Run run = runs[at];
        transfer_run(fields, run);
    }
}

std::vector<Run> read_runs(FieldReader& fields) {
    std::vector<Run> runs(fields.count("a node's parts", max_nodes));
    for (Run& run : runs) transfer_run(fields, run);
    return runs;
}

std::vector<SavedNode> read_nodes(FieldReader& fields) {
    std::vector<SavedNode> saved;
    std::vector<std::size_t> open;
    for (std::uint32_t left = fields.count("running nodes", max_nodes); left > 0; --left) {
        const auto depth = fields.next<std::uint8_t>();
        FieldReader::require(depth <= open.size() && depth < max_depth && (depth == 0) == saved.empty(),
                             "node's depth");
        open.resize(depth);
        open.push_back(saved.size());
        SavedNode& node = saved.emplace_back();
        for (Symbol* name : {&node.path, &node.name, &node.step, &node.purpose, &node.marks.family})
            fields.field({}, *name);
        fields.field({}, node.marks.fingerprint);
        fields.field({}, node.marks.position);
        node.family = fields.text_of(node.marks.family);
        node.runs = read_runs(fields);
        for (const std::size_t holder : open) saved[holder].end = static_cast<std::uint32_t>(saved.size());
    }
    return saved;
}

std::uint32_t link_up(Pool<Run>& pool, std::span<const Run> runs) {
    List list;
    for (const Run& run : runs) pool.push_back(list, pool.add(run));
    return list.first;
}

} // namespace

std::vector<std::uint32_t> Tree::involved(const Chunk& chunk, const Frame& frame) const {
    std::vector<std::uint32_t> found;
    runs_of(chunk).each({TreeFrame(frame).runs()}, [&](const Run& run) {
        const auto known = static_cast<std::ptrdiff_t>(found.size());
        const std::int32_t last = found.empty() ? -1 : static_cast<std::int32_t>(found.back());
        for (std::int32_t node = run.node; node > last; node = nodes[static_cast<std::size_t>(node)].parent)
            found.insert(found.begin() + known, static_cast<std::uint32_t>(node));
    });
    return found;
}

void Tree::save(FieldWriter& fields, const Blueprint& /*blueprint*/, const Chunk& chunk, const Frame& frame) const {
    const TreeFrame own(frame);
    const Pool<Run>& runs = runs_of(chunk);
    fields.time("Tree's time of entry", runs[own.entry()].time());
    fields.field("Tree has moved", own.is(own.has_moved));
    fields.field("Tree has heard", own.is(own.has_heard));
    fields.field("Tree has asked for a change", own.is(own.has_asked));
    fields.field("rounds of the Tree's loops", runs[own.entry()].node);
    const std::vector<std::uint32_t> running = involved(chunk, frame);
    fields.count("the running nodes", running.size());
    std::uint32_t at = own.runs();
    for (const std::uint32_t node : running) {
        fields.field("node's depth", marks[node].depth);
        fields.field("node", flat[node].path);
        // These only serve to find it again, so two Worlds are not compared by them.
        if (fields.is_saving()) {
            for (const Symbol mark :
                 {nodes[node].name, flat[node].code->step, flat[node].code->purpose, marks[node].family})
                fields.field({}, mark);
            fields.field({}, marks[node].fingerprint);
            fields.field({}, marks[node].position);
        }
        save_runs(fields, runs, at, node + 1);
    }
    at = runs[own.entry()].next;
    save_runs(fields, runs, at, no_index);
}

bool Tree::load(FieldReader& fields, const Blueprint& /*blueprint*/, Chunk& chunk, Frame& frame) const {
    const TreeFrame own(frame);
    double entered = 0;
    fields.time("Tree's time of entry", entered);
    own.set(own.has_moved, fields.next<bool>());
    own.set(own.has_heard, fields.next<bool>());
    own.set(own.has_asked, fields.next<bool>());
    std::vector<Run> entry{{.node = fields.next<std::uint16_t>()}};
    const std::vector<SavedNode> saved = read_nodes(fields);
    Refit fitted = refit(*this, saved);
    for (const Symbol path : fitted.lost)
        fields.note("node", path, "is gone or has changed, so its branch starts afresh");

    entry.front().hold(entered);
    for (const Run& orphan : read_runs(fields)) {
        FieldReader::require(orphan.role == Role::task || orphan.role == Role::claim, "node's part");
        entry.push_back(orphan);
    }
    entry.insert(entry.end(), fitted.orphans.begin(), fitted.orphans.end());
    Pool<Run>& runs = runs_of(chunk);
    own.entry() = link_up(runs, entry);
    own.runs() = link_up(runs, fitted.runs);
    own.set(own.has_leftovers, entry.size() > 1);
    own.set(own.has_fresh_nodes);
    note_leaf(runs, frame);
    frame.sleeps = true;
    // It may have gained a reason to wake sooner.
    if (!saved.empty() && saved.front().marks.fingerprint != marks.front().fingerprint) {
        own.wake_time() = std::min(own.wake_time(), entered);
        own.set(own.has_moved, false);
    }
    return true;
}

std::string_view Tree::name_of_time() const { return "time at which the Tree wakes"; }

} // namespace mindstack::tree
