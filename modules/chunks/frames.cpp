module mindstack.chunks;

import mindstack.std;

namespace mindstack {

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first few are ever written or read.
Supervisors::Supervisors(const Chunk& chunk, const Mind& mind) {
    for (std::uint32_t at = mind.top; mind.is_supervised && at != no_index; at = chunk.frames[at].next) {
        const Frame& frame = chunk.frames[at];
        if (frame.supervises && at != mind.top) frames_.at(count_++) = at;
        if (frame.rung != no_rung || frame.is_interrupt) break;
    }
}

Symbol interrupt_behind(const Chunk& chunk, const Frame& frame) {
    const std::uint32_t node = frame.payload != no_index ? chunk.messages[frame.payload].next : no_index;
    return node != no_index ? chunk.messages[node].message.name : Symbol{};
}

void mark_as_interrupt(Chunk& chunk, Frame& frame, Symbol message) {
    frame.is_interrupt = true;
    if (frame.payload == no_index) frame.payload = chunk.messages.add({});
    chunk.messages[frame.payload].next = chunk.messages.add({.message = {{}, message}});
}

} // namespace mindstack
