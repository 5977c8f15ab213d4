export module mindstack.chunks:objects;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// The objects of States and Tasks that are written in code. They are the only running state that is not plain data.
export namespace mindstack {

/// An ObjectPool for each of a Blueprint's factories, made when first needed.
class ObjectPools {
public:
    ObjectPool& of(std::span<const Factory> factories, std::uint32_t factory);
    /// For a factory that has made an object here.
    inline ObjectPool& operator[](std::uint32_t factory) { return *pools_[factory]; }

    /// `object` may be `no_index`.
    void save(FieldWriter& fields, std::uint32_t factory, std::uint32_t object) const;
    /// Makes a saved object again, unless `factory` is `no_index`. False if there was one and it is lost.
    bool load(FieldReader& fields, std::span<const Factory> factories, Symbol name, std::uint32_t factory,
              std::uint32_t& object);

    void dump(Writer& out) const;
    /// Gives the first failure of an object's `restore`, if there is one.
    std::optional<std::string> undump(Reader& in, std::span<const Factory> factories);
    void clear();

private:
    std::vector<std::unique_ptr<ObjectPool>> pools_;
};

} // namespace mindstack
