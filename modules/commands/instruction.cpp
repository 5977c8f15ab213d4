module mindstack.commands;

import mindstack.std;
import mindstack.sending;

namespace mindstack {

bool pauses_at(Thinker& thinker, const CommandList& list, const Instruction& it) {
    if (!thinker.can_pause()) return false;
    thinker.set_where(it.where);
    if (thinker.mind().traced) trace_command(thinker, make_row(thinker, it.name, it.text, it.number, thinker.target()));
    Thinker::Pause& pause = thinker.pause();
    pause.list = &list;
    pause.at = &it;
    pause.period = thinker.period();
    return true;
}

void Handlers::add(std::string_view message, CommandList list) {
    index_.set(Symbol::of(message), lists_.size());
    if (const auto space = message.find(' '); space != std::string_view::npos)
        index_.set(qualified(Symbol::of(message.substr(0, space)), Symbol::of(message.substr(space + 1))),
                   lists_.size());
    lists_.push_back(std::move(list));
}

} // namespace mindstack
