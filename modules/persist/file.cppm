module mindstack.persist:file;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// What surrounds the agents in a save: its header, its names and its preamble.
namespace mindstack::persist {

enum class Contents : std::uint32_t { world, group };

/// The header, the names, and then what has been written.
std::vector<std::byte> seal(FieldWriter& fields, Contents contents);

/// What follows a save's header.
struct Body {
    std::span<const std::byte> bytes;
    std::uint32_t version = 0;
};
/// Throws an Error unless the header is right.
Body unseal(std::span<const std::byte> file, Contents wanted);

/// What a World's save and a group both start with.
struct Preamble {
    NameTable names;
    Settings settings;
    double time = 0;
    NameList tags, factions, values;

    /// All but the names, which `seal` puts in front.
    static void write(FieldWriter& fields, const Storage& storage);
    explicit Preamble(FieldReader& fields);
    /// Makes its names known, and has `fields` read the rest for that Storage.
    void introduce_to(Storage& storage, FieldReader& fields) const;
};

[[noreturn]] void refuse_save(const std::string& reason);

/// Calls `read`. What would be the caller's mistake elsewhere is the data's here.
template <class Read>
auto blaming_the_data(Read read) {
    try {
        return read();
    } catch (const Error& refusal) {
        if (refusal.code() == ErrorCode::invalid_argument) Reader::fail(refusal.what());
        throw;
    }
}

} // namespace mindstack::persist
