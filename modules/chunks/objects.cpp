module mindstack.chunks;

import mindstack.std;

namespace mindstack {

ObjectPool& ObjectPools::of(std::span<const Factory> factories, std::uint32_t factory) {
    pools_.resize(factories.size());
    if (!pools_[factory]) pools_[factory] = std::make_unique<ObjectPool>(factories[factory]);
    return *pools_[factory];
}

void ObjectPools::save(FieldWriter& fields, std::uint32_t factory, std::uint32_t object) const {
    const Persistent* const code = object == no_index ? nullptr : (*pools_[factory])[object];
    fields.field("has an object", code != nullptr);
    if (code == nullptr) return;
    Writer& out = fields.out();
    const std::size_t start = out.begin_record();
    code->save(out);
    out.end_record(start);
    if (fields.is_describing())
        fields.describe("the checksum of what its code saves", cat(checksum(out.bytes().subspan(start))));
}

bool ObjectPools::load(FieldReader& fields, std::span<const Factory> factories, Symbol name, std::uint32_t factory,
                       std::uint32_t& object) {
    if (!fields.next<bool>()) return true;
    Reader record = fields.in().read_record();
    if (factory == no_index) return false;
    ObjectPool& pool = of(factories, factory);
    try {
        object = pool.create();
        pool[object]->restore(record);
        if (record.remaining() != 0)
            fields.note("the code of", name, "did not read all that it had saved; check that it reads the same fields");
        return true;
    } catch (...) {
        fields.note("the code of", name,
                    cat("could not restore itself, and its progress is dropped: ", describe_exception()));
        if (object != no_index) pool.destroy(std::exchange(object, no_index));
        return false;
    }
}

void ObjectPools::dump(Writer& out) const {
    for (std::uint32_t factory = 0; factory < pools_.size(); ++factory) {
        if (!pools_[factory]) continue;
        out.write(factory);
        pools_[factory]->dump(out);
    }
    out.write(no_index);
}

std::optional<std::string> ObjectPools::undump(Reader& in, std::span<const Factory> factories) {
    std::optional<std::string> failure;
    for (auto factory = in.next<std::uint32_t>(); factory != no_index; in.read(factory)) {
        try {
            of(factories, factory).undump(in);
        } catch (...) {
            if (!failure) failure = describe_exception();
        }
    }
    return failure;
}

void ObjectPools::clear() {
    for (const auto& pool : pools_)
        if (pool) pool->clear();
}

} // namespace mindstack
