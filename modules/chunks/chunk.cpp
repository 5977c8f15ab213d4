module mindstack.chunks;

import mindstack.std;

namespace mindstack {
namespace {

template <class AnyChunk, class Visitor>
void each_pool(AnyChunk& chunk, Visitor visit) {
    const auto pools = std::tie(chunk.frames, chunk.messages, chunk.faculties, chunk.tasks, chunk.signals,
                                chunk.sightings, chunk.incidents, chunk.last_uses, chunk.waypoints, chunk.entries,
                                chunk.relations, chunk.claims, chunk.holds, chunk.rests, chunk.impressions,
                                chunk.scalings, chunk.ways, chunk.stops, chunk.labels, chunk.kinds);
    static_assert(field_count<Chunk> == std::tuple_size_v<decltype(pools)> + 1,
                  "A snapshot needs every pool of a Chunk.");
    std::apply([&](auto&... pool) { (visit(pool), ...); }, pools);
}

} // namespace

KindPools::AnyHolder::~AnyHolder() = default;

void KindPools::dump(Writer& out) const {
    for (const auto& held : pools_) {
        out.write(held != nullptr);
        if (held) held->dump(out);
    }
}

void KindPools::undump(Reader& in) {
    for (const auto& held : pools_)
        if (in.next<bool>()) held->undump(in);
}

void KindPools::reset() {
    for (const auto& held : pools_)
        if (held) held->reset();
}

void Chunk::set_label(Slot slot, std::string_view label) {
    labels.clear(slot);
    for (const char byte : label) labels.push_back(slot, byte);
}

void Chunk::clear_bearings(Slot slot) {
    impressions.clear(slot);
    scalings.clear(slot);
    ways.clear(slot);
    stops.clear(slot);
}

void Chunk::dump(Writer& out) const {
    each_pool(*this, [&](const auto& pool) { pool.dump(out); });
    objects.dump(out);
}

std::optional<std::string> Chunk::undump(Reader& in, std::span<const Factory> factories) {
    each_pool(*this, [&](auto& pool) { pool.undump(in); });
    return objects.undump(in, factories);
}

void Chunk::clear() {
    each_pool(*this, [](auto& pool) { pool.reset(); });
    objects.clear();
}

} // namespace mindstack
