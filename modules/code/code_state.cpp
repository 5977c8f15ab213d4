module mindstack.code;

import mindstack.std;
import mindstack.commands;

namespace mindstack {
namespace {

template <class Hook>
void run_hook(const CodeState& type, Thinker& thinker, Hook hook) {
    const std::uint32_t object = CodeFrame(*thinker.top()).object();
    if (object == no_index) return;
    auto* const state = static_cast<State*>(thinker.chunk().objects[type.factory][object]);
    if (state == nullptr) return;
    const auto place = thinker.at(type.where);
    StateContext ctx(thinker);
    if (!thinker.guarded([&] { hook(*state, ctx); })) thinker.stack().drop_request();
}

} // namespace

const void* code_state_object(Storage& storage, Slot slot) {
    const Frame& frame = *storage.top_of(slot);
    const StateType& type = storage.type_of(frame);
    if (type.kind != StateKind::code || CodeFrame(frame).object() == no_index) return nullptr;
    return storage.chunk_of(slot).objects[static_cast<const CodeState&>(type).factory][CodeFrame(frame).object()];
}

void CodeState::enter(Thinker& thinker) const {
    thinker.guarded([&] {
        CodeFrame(*thinker.top()).object() =
            thinker.chunk().objects.of(thinker.blueprint().factories, factory).create();
    });
    run_hook(*this, thinker, [](State& state, StateContext& ctx) { state.enter(ctx); });
}

bool CodeState::think(Thinker& thinker) const {
    if (batched.instructions.empty()) {
        run_hook(*this, thinker, [](State& state, StateContext& ctx) { state.think(ctx); });
        return true;
    }
    run_rest(thinker, batched, batched.instructions, Pausing::yes);
    return true;
}

const CommandList* CodeState::start_list(Chunk& /*chunk*/, Frame& /*frame*/, double /*now*/) const {
    return batched.instructions.empty() ? nullptr : &batched;
}

void CodeState::suspend(Thinker& thinker) const {
    run_hook(*this, thinker, [](State& state, StateContext& ctx) { state.suspend(ctx); });
}

void CodeState::resume(Thinker& thinker, Symbol outcome) const {
    run_hook(*this, thinker, [&](State& state, StateContext& ctx) { state.resume(ctx, outcome); });
}

void CodeState::exit(Thinker& thinker) const {
    run_hook(*this, thinker, [](State& state, StateContext& ctx) { state.exit(ctx); });
}

void CodeState::on_message(Thinker& thinker, const Message& message) const {
    run_hook(*this, thinker, [&](State& state, StateContext& ctx) { state.on_message(ctx, message); });
    // Nothing tells whether the code had a use for it, so its supervisors hear it too.
    if (thinker.mind().is_supervised && !thinker.inbox().is_reply()) thinker.stack().pass_down(message.name, {});
}

void CodeState::on_task_finished(Thinker& thinker, const TaskResult& result) const {
    run_hook(*this, thinker, [&](State& state, StateContext& ctx) { state.on_task_finished(ctx, result); });
}

void CodeState::on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const {
    run_hook(*this, thinker, [&](State& state, StateContext& ctx) {
        switch (sense) {
        case Sense::sight: return state.on_sight(ctx, stimulus);
        case Sense::sight_lost: return state.on_sight_lost(ctx, stimulus);
        case Sense::sound: return state.on_sound(ctx, stimulus);
        case Sense::other: return state.on_stimulus(ctx, stimulus);
        }
    });
}

void CodeState::on_claim(Thinker& thinker, const Message& message, Symbol /*purpose*/) const {
    run_hook(*this, thinker, [&](State& state, StateContext& ctx) { state.on_message(ctx, message); });
}

bool CodeState::child_goes_on(Thinker& thinker) const {
    bool goes_on = true;
    run_hook(*this, thinker, [&](State& state, StateContext& ctx) { goes_on = state.child_goes_on(ctx); });
    return goes_on;
}

void CodeState::release(Chunk& chunk, Frame& frame) const {
    if (CodeFrame(frame).object() != no_index) chunk.objects[factory].destroy(CodeFrame(frame).object());
}

void CodeState::shift_origin(Chunk& chunk, Frame& frame, Vec3 offset) const {
    if (CodeFrame(frame).object() == no_index) return;
    if (Persistent* const state = chunk.objects[factory][CodeFrame(frame).object()])
        static_cast<State*>(state)->shift_origin(offset);
}

void CodeState::save(FieldWriter& fields, const Blueprint& /*blueprint*/, const Chunk& chunk,
                     const Frame& frame) const {
    chunk.objects.save(fields, factory, CodeFrame(frame).object());
}

bool CodeState::load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const {
    return chunk.objects.load(fields, blueprint.factories, name, factory, CodeFrame(frame).object());
}

std::string_view CodeState::title() const { return "code"; }

} // namespace mindstack
