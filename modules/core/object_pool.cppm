export module mindstack.core:object_pool;

import mindstack.std;
import :archive;

// Objects of the user's own classes, which save and restore themselves.
export namespace mindstack {

/// What States and Tasks share. `restore` is called on a default-constructed object, and must read what `save` wrote.
class Persistent {
public:
    virtual ~Persistent();
    virtual void save(Writer& out) const;
    virtual void restore(Reader& in);
};

/// How to make the objects of a code State or Task, in storage that the World pools.
struct Factory {
    std::size_t size = 0;
    std::size_t alignment = alignof(std::max_align_t);
    std::function<Persistent*(void* storage)> create_instance;
};

/// The objects of one code State or Task.
class ObjectPool {
public:
    explicit ObjectPool(const Factory& factory);
    ObjectPool(const ObjectPool&) = delete;
    ObjectPool& operator=(const ObjectPool&) = delete;
    ~ObjectPool();

    std::uint32_t create();
    void destroy(std::uint32_t index);
    /// Null if the object could not be made again after a rollback.
    inline Persistent* operator[](std::uint32_t index) { return objects_[index]; }
    inline const Persistent* operator[](std::uint32_t index) const { return objects_[index]; }
    void dump(Writer& out) const;
    /// Goes on past an object that fails, and then throws the first failure.
    void undump(Reader& in);
    void clear();

private:
    void* storage_for(std::uint32_t index);

    const Factory& factory_;
    std::vector<std::vector<std::byte>> pages_;
    std::vector<Persistent*> objects_;
    std::vector<std::uint32_t> free_;
};

} // namespace mindstack
