module mindstack.persist;

import mindstack.std;
import :file;
import :world_writer;

namespace mindstack {

using persist::WorldWriter;

std::vector<std::byte> save_world(const Simulation& simulation) {
    WorldWriter writer(simulation, FieldWriter::Purpose::save);
    writer.preamble();
    writer.surroundings();
    simulation.storage().agents.live.each([&](Slot slot) { writer.slot(slot); });
    writer.world_additions();
    return writer.sealed(persist::Contents::world);
}

std::uint64_t hash_world(const Simulation& simulation) {
    WorldWriter writer(simulation, FieldWriter::Purpose::comparison);
    Writer& out = writer.fields().out();
    writer.preamble();
    writer.surroundings();
    std::uint64_t hash = 0;
    simulation.storage().agents.live.each([&](Slot slot) {
        constexpr std::size_t fits_in_cache = 32768;
        writer.slot(slot);
        if (out.bytes().size() < fits_in_cache) return;
        hash = checksum(out.bytes(), hash);
        out.clear();
    });
    return checksum(out.bytes(), hash);
}

} // namespace mindstack
