module mindstack.phrases;

import mindstack.std;

namespace mindstack {
namespace {

std::string rounded(double number, double scale) { return format_number(std::floor(number * scale + 0.5) / scale); }

} // namespace

std::string Phrases::number(double number) { return rounded(number, 100); }
std::string Phrases::score(double score) { return rounded(score, 1000); }
std::string Phrases::seconds(double time) { return cat(number(time), " s"); }
std::string Phrases::point(Vec3 at) { return cat('(', number(at.x), ", ", number(at.y), ", ", number(at.z), ')'); }

std::string_view Phrases::name(Symbol symbol) const { return storage_.names.text(symbol); }

std::string Phrases::who(AgentId agent) const {
    if (const std::string_view label = storage_.label_of(agent); !label.empty()) return std::string(label);
    const Symbol kind = storage_.agents.is_alive(agent) ? storage_.archetype_of(slot_of(agent)).name : Symbol{};
    return cat(kind ? cat(name(kind), ' ') : "", storage_.agents.describe(agent));
}

std::string Phrases::room_of(Slot target, Symbol purpose) const {
    constexpr std::size_t most_named = 3;
    const std::span<const Hold> holds = holds_on(storage_, target, purpose);
    std::string text = cat("its capacity for '", name(purpose), "' is ", capacity_of(storage_, target, purpose));
    for (std::size_t at = 0; at < std::min(holds.size(), most_named); ++at)
        text += cat(at == 0 ? ", and it is held by " : ", ", who(holds[at].holder));
    return holds.size() > most_named ? cat(text, " and ", holds.size() - most_named, " more") : text;
}

std::string Phrases::place(const TraceRecord& record) const {
    return record.where ? cat(" [", name(record.where), ']') : "";
}

std::string Phrases::origin(const TraceRecord& record) const {
    const Symbol cause = record.cause;
    const bool is_hook = cause == words::enter.symbol || cause == words::think.symbol ||
                         cause == words::resume.symbol || cause == words::exit.symbol;
    const std::string by = !cause                          ? ""
                           : cause == words::spawn.symbol  ? " on spawning"
                           : cause == words::host.symbol   ? " by the host"
                           : cause == words::ladder.symbol ? " by the ladder"
                           : is_hook                       ? cat(" in '", name(cause), '\'')
                                                           : cat(" by '", name(cause), '\'');
    return cat(" at ", seconds(record.time), by, place(record));
}

} // namespace mindstack
