export module mindstack.chunks:frames;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :chunk;
import :nodes;

// What the Frames of a stack say of supervision and interrupts.
export namespace mindstack {

/// The Frames of an agent's supervisors that may preempt its top State, the nearest first. They go no further down than
/// a rung or an interrupt's State.
class Supervisors {
public:
    Supervisors(const Chunk& chunk, const Mind& mind);
    inline std::span<const std::uint32_t> frames() const { return std::span(frames_).first(count_); }

private:
    std::array<std::uint32_t, Mind::max_depth + Ladder::max_rungs> frames_;
    std::size_t count_ = 0;
};

/// The message of the interrupt that pushed a State, or the one whose place it took; nothing for any other State.
Symbol interrupt_behind(const Chunk& chunk, const Frame& frame);
/// Makes a Frame that of the interrupt with that message. `note_senses` must follow.
void mark_as_interrupt(Chunk& chunk, Frame& frame, Symbol message);

} // namespace mindstack
