export module mindstack.core:object_pool;

import mindstack.std;
import :archive;

// Objects of the user's own classes, which save and restore themselves.
export namespace mindstack {

/// The base of State and Task, through which their fields are saved and restored.
class Persistent {
public:
    virtual ~Persistent();
    /// Writes the object's fields for a save, a Snapshot or an export. By default it writes nothing.
    virtual void save(Writer& out) const;
    /// Reads what `save` wrote, into a default-constructed object. By default it reads nothing.
    virtual void restore(Reader& in);
};

/// Tells a World how to create the objects of a State or Task that is written in code. The World owns their memory.
struct Factory {
    std::size_t size = 0; ///< The size of one object, in bytes.
    std::size_t alignment = alignof(std::max_align_t);
    /// Constructs an object in `storage` with placement new, and returns it.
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
