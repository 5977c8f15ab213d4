module mindstack.core;

import mindstack.std;

namespace mindstack {

Persistent::~Persistent() = default;
void Persistent::save(Writer& /*out*/) const {}
void Persistent::restore(Reader& /*in*/) {}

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

} // namespace mindstack
