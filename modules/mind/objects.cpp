module mindstack.mind;

import mindstack.std;

namespace mindstack {

ObjectPool::ObjectPool(const Factory& factory) : factory_(factory) {}
ObjectPool::~ObjectPool() { clear(); }

void* ObjectPool::storage_for(std::uint32_t index) {
    constexpr std::size_t objects_per_page = 64;
    while (pages_.size() * objects_per_page <= index)
        pages_.emplace_back(objects_per_page * factory_.size + factory_.alignment);
    std::byte* const page = pages_[index / objects_per_page].data();
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(page) & (factory_.alignment - 1);
    return page + padding + index % objects_per_page * factory_.size;
}

std::uint32_t ObjectPool::create() {
    if (free_.empty()) {
        objects_.push_back(nullptr);
        free_.reserve(objects_.capacity());
        free_.push_back(static_cast<std::uint32_t>(objects_.size() - 1));
    }
    const std::uint32_t index = free_.back();
    objects_[index] = factory_.create_instance(storage_for(index));
    free_.pop_back();
    return index;
}

void ObjectPool::destroy(std::uint32_t index) {
    if (Persistent* object = std::exchange(objects_[index], nullptr)) object->~Persistent();
    free_.push_back(index);
}

void ObjectPool::clear() {
    for (Persistent* object : objects_)
        if (object != nullptr) object->~Persistent();
    objects_.clear();
    free_.clear();
}

void ObjectPool::dump(Writer& out) const {
    mindstack::dump(out, free_);
    out.write(objects_.size());
    for (const Persistent* object : objects_) {
        out.write(object != nullptr);
        if (object == nullptr) continue;
        const std::size_t record = out.begin_record();
        object->save(out);
        out.end_record(record);
    }
}

void ObjectPool::undump(Reader& in) {
    clear();
    mindstack::undump(in, free_);
    objects_.resize(in.next<std::size_t>());
    std::exception_ptr failure;
    for (std::uint32_t index = 0; index < objects_.size(); ++index) {
        if (!in.next<bool>()) continue;
        Reader record = in.read_record();
        try {
            objects_[index] = factory_.create_instance(storage_for(index));
            objects_[index]->restore(record);
        } catch (...) {
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

ObjectPool& ObjectPools::of(const Blueprint& blueprint, std::uint32_t factory) {
    pools_.resize(blueprint.factories.size());
    if (!pools_[factory]) pools_[factory] = std::make_unique<ObjectPool>(blueprint.factories[factory]);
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

bool ObjectPools::load(FieldReader& fields, const Blueprint& blueprint, Symbol name, std::uint32_t factory,
                       std::uint32_t& object) {
    if (!fields.next<bool>()) return true;
    Reader record = fields.in().read_record();
    if (factory == no_index) return false;
    ObjectPool& pool = of(blueprint, factory);
    try {
        object = pool.create();
        pool[object]->restore(record);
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

std::optional<std::string> ObjectPools::undump(Reader& in, const Blueprint& blueprint) {
    std::optional<std::string> failure;
    for (auto factory = in.next<std::uint32_t>(); factory != no_index; in.read(factory)) {
        try {
            of(blueprint, factory).undump(in);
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
