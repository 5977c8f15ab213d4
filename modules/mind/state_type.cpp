module mindstack.mind;

import mindstack.std;

// The defaults of the hooks that a kind of State overrides.
namespace mindstack {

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

bool StateType::needs_faculties() const { return false; }
Symbol StateType::name_of_part(std::uint32_t /*part*/) const { return {}; }
std::uint32_t StateType::part_with_cooldown(Symbol /*part*/) const { return no_index; }

void StateType::describe(const Blueprint& /*blueprint*/, const Frame& /*frame*/, StateInfo& /*info*/) const {}

std::string_view StateType::name_of_time() const { return "time of entry"; }
std::string StateType::why(const RunningState& /*state*/, const Phrases& /*say*/) const { return {}; }

} // namespace mindstack
