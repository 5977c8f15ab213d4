export module mindstack.mind:objects;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :blueprint;
import :state;

// The objects of States and Tasks that are written in code. They are the only running state that is not plain data.
export namespace mindstack {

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

/// An ObjectPool for each of a Blueprint's factories, made when first needed.
class ObjectPools {
public:
    ObjectPool& of(const Blueprint& blueprint, std::uint32_t factory);
    /// For a factory that has made an object here.
    inline ObjectPool& operator[](std::uint32_t factory) { return *pools_[factory]; }

    /// `object` may be `no_index`.
    void save(FieldWriter& fields, std::uint32_t factory, std::uint32_t object) const;
    /// Makes a saved object again, unless `factory` is `no_index`. False if there was one and it is lost.
    bool load(FieldReader& fields, const Blueprint& blueprint, Symbol name, std::uint32_t factory,
              std::uint32_t& object);

    void dump(Writer& out) const;
    /// Gives the first failure of an object's `restore`, if there is one.
    std::optional<std::string> undump(Reader& in, const Blueprint& blueprint);
    void clear();

private:
    std::vector<std::unique_ptr<ObjectPool>> pools_;
};

} // namespace mindstack
