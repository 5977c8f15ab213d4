module mindstack.mind;

import mindstack.std;

// The defaults of the hooks that users override.
namespace mindstack {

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

bool State::child_goes_on(StateContext& /*ctx*/) { return true; }
void State::shift_origin(Vec3 /*offset*/) {}

void Task::start(TaskContext& /*ctx*/) {}
void Task::suspend(TaskContext& /*ctx*/) {}
void Task::resume(TaskContext& /*ctx*/) {}
void Task::stop(TaskContext& /*ctx*/, TaskOutcome /*outcome*/) {}
void Task::shift_origin(Vec3 /*offset*/) {}

} // namespace mindstack
