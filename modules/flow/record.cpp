module mindstack.flow;

import mindstack.std;

// Saving a Flow, and saying what it is doing.
namespace mindstack {
namespace {

Symbol child_of(const Blueprint& blueprint, const Frame& frame) {
    const std::uint32_t child = FlowFrame(frame).child();
    return child == no_index ? Symbol{} : blueprint.states[child]->name;
}

} // namespace

void Flow::save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& /*chunk*/, const Frame& frame) const {
    fields.field("child", child_of(blueprint, frame));
}

bool Flow::load(FieldReader& fields, const Blueprint& blueprint, Chunk& /*chunk*/, Frame& frame) const {
    FlowFrame(frame).child() = blueprint.state_index.find(fields.next<Symbol>());
    return true;
}

std::string_view Flow::title() const { return "Flow"; }

void Flow::describe(const Blueprint& blueprint, const Chunk& /*chunk*/, const Frame& frame, StateInfo& info) const {
    info.activity = child_of(blueprint, frame);
}

} // namespace mindstack
