module mindstack.mind;

import mindstack.std;

// The hooks' defaults, and the kind of State that is written in code.
namespace mindstack {
namespace {

template <class Hook>
void run_hook(const CodeState& type, Thinker& thinker, Hook hook) {
    if (thinker.top()->place == no_index) return;
    auto* const state = static_cast<State*>((*thinker.chunk().objects[type.factory])[thinker.top()->place]);
    if (state == nullptr) return;
    const auto place = thinker.at(type.where);
    StateContext ctx(thinker);
    if (!thinker.guarded([&] { hook(*state, ctx); })) thinker.stack().drop_request();
}

} // namespace

Persistent::~Persistent() = default;
void Persistent::save(Writer& /*out*/) const {}
void Persistent::restore(Reader& /*in*/) {}

void State::enter(StateContext& /*ctx*/) {}
void State::think(StateContext& /*ctx*/) {}
void State::suspend(StateContext& /*ctx*/) {}
void State::resume(StateContext& /*ctx*/, Symbol /*outcome*/) {}
void State::exit(StateContext& /*ctx*/) {}
void State::on_message(StateContext& /*ctx*/, const Message& /*message*/) {}
void State::on_task_finished(StateContext& /*ctx*/, const TaskResult& /*result*/) {}
void State::on_sight(StateContext& ctx, const Stimulus& sight) { ctx.react(sight); }
void State::on_sound(StateContext& ctx, const Stimulus& sound) { ctx.react(sound); }
void State::on_stimulus(StateContext& ctx, const Stimulus& stimulus) { ctx.react(stimulus); }
void State::on_sight_lost(StateContext& /*ctx*/, const Stimulus& /*sight*/) {}

void Task::start(TaskContext& /*ctx*/) {}
void Task::suspend(TaskContext& /*ctx*/) {}
void Task::resume(TaskContext& /*ctx*/) {}
void Task::stop(TaskContext& /*ctx*/, TaskOutcome /*outcome*/) {}

StateType::~StateType() = default;
void StateType::suspend(Thinker& /*thinker*/) const {}
void StateType::exit(Thinker& /*thinker*/) const {}
void StateType::dispatch(Thinker& /*thinker*/, Symbol /*message*/, Symbol /*qualifier*/) const {}
void StateType::release(Chunk& /*chunk*/, Frame& /*frame*/) const {}
void StateType::resume(Thinker& thinker, Symbol outcome) const { dispatch(thinker, words::restarted.symbol, outcome); }
void StateType::on_message(Thinker& thinker, const Message& message) const { dispatch(thinker, message.name, {}); }

void StateType::on_task_finished(Thinker& thinker, const TaskResult& result) const {
    dispatch(thinker, words::task_messages[static_cast<std::size_t>(result.outcome)].symbol, result.name);
}

void StateType::on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const {
    if (sense == Sense::sight_lost) return dispatch(thinker, words::lost.symbol, {});
    thinker.alert().react(stimulus);
    if (sense != Sense::sight)
        dispatch(thinker, (sense == Sense::sound ? words::heard : words::noticed).symbol, stimulus.kind);
    else if (stimulus.is_new)
        dispatch(thinker, words::seen.symbol, {});
}

void CodeState::enter(Thinker& thinker) const {
    thinker.guarded([&] { thinker.top()->place = thinker.chunk().objects_of(thinker.blueprint(), factory).create(); });
    run_hook(*this, thinker, [](State& state, StateContext& ctx) { state.enter(ctx); });
}

bool CodeState::think(Thinker& thinker) const {
    run_hook(*this, thinker, [](State& state, StateContext& ctx) { state.think(ctx); });
    return true;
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

void CodeState::release(Chunk& chunk, Frame& frame) const {
    if (frame.place != no_index) chunk.objects[factory]->destroy(frame.place);
}

} // namespace mindstack
