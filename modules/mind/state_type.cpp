module mindstack.mind;

import mindstack.std;

// The defaults of the hooks that a kind of State overrides.
namespace mindstack {

StateType::~StateType() = default;
const CommandList* StateType::start_list(Chunk& /*chunk*/, Frame& /*frame*/, double /*now*/) const { return nullptr; }
Symbol StateType::absorb(const Storage& /*storage*/, Frame& /*frame*/, Symbol /*reply*/) const { return {}; }
bool StateType::reopen(Thinker& thinker, const CommandList& list) const {
    thinker.set_cause(list.label);
    return false;
}
void StateType::go_on(Thinker& /*thinker*/, const CommandList& /*list*/, std::span<const Instruction> /*rest*/) const {}
void StateType::suspend(Thinker& /*thinker*/) const {}
void StateType::exit(Thinker& /*thinker*/) const {}
bool StateType::dispatch(Thinker& /*thinker*/, Symbol /*message*/, Symbol /*qualifier*/) const { return false; }
bool StateType::has_handler(const Frame& /*frame*/, Symbol /*message*/) const { return false; }
void StateType::on_post(Thinker& /*thinker*/) const {}
bool StateType::child_goes_on(Thinker& /*thinker*/) const { return true; }
void StateType::lose_child(Thinker& /*thinker*/) const {}
std::optional<double> StateType::entered_at(const Chunk& /*chunk*/, const Frame& frame) const { return frame.time; }
void StateType::release(Chunk& /*chunk*/, Frame& /*frame*/) const {}
void StateType::shift_origin(Chunk& /*chunk*/, Frame& /*frame*/, Vec3 /*offset*/) const {}
void StateType::resume(Thinker& thinker, Symbol outcome) const {
    if (!dispatch(thinker, words::restarted.symbol, outcome)) thinker.stack().abandon_interrupted_job();
}
void StateType::on_message(Thinker& thinker, const Message& message) const {
    // A reply to one of its own commands is nobody else's business.
    if (!dispatch(thinker, message.name, {}) && thinker.mind().is_supervised && !thinker.inbox().is_reply())
        thinker.stack().pass_down(message.name, {});
}

void StateType::on_claim(Thinker& thinker, const Message& message, Symbol purpose) const {
    dispatch(thinker, message.name, purpose);
}

void StateType::on_task_finished(Thinker& thinker, const TaskResult& result) const {
    const Symbol message = words::task_messages[static_cast<std::size_t>(result.outcome)].symbol;
    // A job that ignores a failure would wait for ever, so its supervisor is told. Its successes are its own affair.
    const bool went_wrong = result.outcome == TaskOutcome::failed || result.outcome == TaskOutcome::timed_out;
    if (!dispatch(thinker, message, result.name) && went_wrong && thinker.mind().is_supervised)
        thinker.stack().pass_down(message, result.name);
}

void StateType::on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const {
    const auto tell = [&](Name message, Symbol qualifier) {
        if (!dispatch(thinker, message.symbol, qualifier) && thinker.mind().is_supervised)
            thinker.stack().pass_down(message.symbol, qualifier);
    };
    if (sense == Sense::sight_lost) return tell(words::lost, {});
    thinker.alert().react(stimulus);
    if (sense != Sense::sight)
        tell(sense == Sense::sound ? words::heard : words::noticed, stimulus.kind);
    else if (stimulus.is_new)
        tell(words::seen, {});
}

bool StateType::needs_faculties() const { return false; }
Symbol StateType::name_of_part(std::uint32_t /*part*/) const { return {}; }
std::uint32_t StateType::part_with_cooldown(Symbol /*part*/) const { return no_index; }

void StateType::describe(const Blueprint& /*blueprint*/, const Chunk& /*chunk*/, const Frame& /*frame*/,
                         StateInfo& /*info*/) const {}
void StateType::list_running(const Chunk& /*chunk*/, const Frame& /*frame*/, std::vector<NodeInfo>& /*out*/) const {}

std::string_view StateType::name_of_time() const { return "time of entry"; }
std::string StateType::why(const RunningState& /*state*/) const { return {}; }

} // namespace mindstack
