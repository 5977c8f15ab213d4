export module mindstack.core:archive;

import mindstack.std;
import :ids;
import :maths;

static_assert(std::endian::native == std::endian::little, "archives copy numbers as they lie in memory");

export namespace mindstack {

/// The longest save or recording that is read from a file.
inline constexpr std::size_t max_save_bytes = std::numeric_limits<std::uint32_t>::max();

/// The types that a Writer and a Reader handle directly. Use fixed-width integers, so that a save loads anywhere.
template <class T>
concept Archivable =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3> || std::is_same_v<T, Symbol>;

/// Rewrites the ids that pass through an archive, when agents move to other slots.
class IdTranslator {
public:
    virtual ~IdTranslator() = default;
    virtual AgentId agent(AgentId id) const = 0;
    virtual TaskId task(TaskId id) const = 0;

    template <class Field>
    static Field apply(const IdTranslator* translator, Field field) {
        if constexpr (std::is_same_v<Field, AgentId>)
            return translator != nullptr ? translator->agent(field) : field;
        else if constexpr (std::is_same_v<Field, TaskId>)
            return translator != nullptr ? translator->task(field) : field;
        else
            return field;
    }
};

/// The stream to which a State or Task saves its fields, in little-endian order. Write an AgentId or TaskId as that
/// type, and not as a number, so that it stays correct when agents are exported and imported.
class Writer {
public:
    /// Creates an empty Writer.
    Writer() = default;
    /// Not public.
    inline explicit Writer(const IdTranslator* translator) : translator_(translator) {}

    /// Writes the fields in order. Each is a number, an enum, a Vec3 or a Symbol.
    template <Archivable... Fields>
    void write(const Fields&... fields) {
        (write_one(IdTranslator::apply(translator_, fields)), ...);
    }
    /// Writes a text with its length, for `Reader::read_text`.
    inline void write_text(std::string_view text) {
        write(static_cast<std::uint32_t>(text.size()));
        write_raw(text.data(), text.size());
    }
    /// Writes `size` bytes as they are, without their length.
    inline void write_raw(const void* data, std::size_t size) {
        if (size > storage_.size() - size_) grow(size);
        if (size != 0) std::memcpy(storage_.data() + size_, data, size);
        size_ += size;
    }
    /// Not public. Starts a length-prefixed record; give the result to `end_record`.
    inline std::size_t begin_record() {
        write(std::uint32_t{0});
        return size_;
    }
    /// Not public.
    inline void end_record(std::size_t start) {
        const auto size = static_cast<std::uint32_t>(size_ - start);
        std::memcpy(storage_.data() + start - sizeof size, &size, sizeof size);
    }
    /// Returns all that has been written. The bytes are valid until the next write.
    inline std::span<const std::byte> bytes() const { return {storage_.data(), size_}; }
    /// Not public. Starts again, keeping the memory.
    inline void clear() { size_ = 0; }

private:
    template <class Field>
    void write_one(Field field) {
        write_raw(&field, sizeof field);
    }
    void grow(std::size_t more);

    const IdTranslator* translator_ = nullptr;
    std::vector<std::byte> storage_;
    std::size_t size_ = 0;
};

/// The stream from which a State or Task restores what a Writer wrote. Reading past the end throws an Error
/// (`bad_save`).
class Reader {
public:
    /// Creates a Reader of `bytes`, which must outlive it.
    inline explicit Reader(std::span<const std::byte> bytes) : bytes_(bytes) {}
    /// Not public.
    inline Reader(std::span<const std::byte> bytes, const IdTranslator* translator)
        : bytes_(bytes), translator_(translator) {}

    /// Reads into the fields in order. Their types must be those that were written.
    template <Archivable... Fields>
    void read(Fields&... fields) {
        ((fields = next<Fields>()), ...);
    }
    /// Reads one field, and returns it.
    template <Archivable Field>
    Field next() {
        if constexpr (std::is_same_v<Field, bool>) {
            return next<std::uint8_t>() != 0;
        } else {
            Field field;
            std::memcpy(&field, read_raw(sizeof field).data(), sizeof field);
            return IdTranslator::apply(translator_, field);
        }
    }
    /// Reads a text that `Writer::write_text` wrote. The view points into the bytes that are being read.
    inline std::string_view read_text() {
        const auto bytes = read_record().bytes_;
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
    /// Reads the next `size` bytes. The span points into the bytes that are being read.
    inline std::span<const std::byte> read_raw(std::size_t size) {
        if (size > bytes_.size()) fail("it ends in the middle of a field");
        const auto taken = bytes_.first(size);
        bytes_ = bytes_.subspan(size);
        return taken;
    }
    /// Not public.
    inline Reader read_record() { return Reader(read_raw(next<std::uint32_t>()), translator_); }
    /// Not public. A count of things that each take at least `item_size` bytes, checked against the bytes that are
    /// left.
    std::uint32_t read_count(std::size_t item_size);
    /// Returns the number of bytes left to read. A State that has gained a field can use this to detect an older save.
    inline std::size_t remaining() const { return bytes_.size(); }
    /// Rejects the saved data, by throwing an Error (`bad_save`) that gives `reason`.
    [[noreturn]] static void fail(std::string_view reason);

private:
    std::span<const std::byte> bytes_;
    const IdTranslator* translator_ = nullptr;
};

/// Replaces a file whole, or else leaves it as it was and throws an Error. The path is UTF-8.
void write_file(const std::string& path, std::span<const std::byte> bytes);

/// XXH3, 64 bits.
std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

} // namespace mindstack
