export module mindstack.agents:fields;

import mindstack.std;
import mindstack.core;
import :names;
import :records;

// The fields of a save. Saving, hashing, comparing and loading all go through one list for each kind of record: a
// function `transfer(fields, record)`, which is given a FieldWriter, a FieldReader or a FieldCounter.
export namespace mindstack {

/// Raise it when a save gains a field, and read that field only `if (fields.version() >= ...)`.
inline constexpr std::uint32_t save_version = 2;

/// Counts the fields that a `transfer` names. Its calls are those that a `transfer` may make.
struct FieldCounter {
    std::size_t named = 0;

    static constexpr std::uint32_t version() { return save_version; }

    /// A number, which must be finite, a flag, an id, a Symbol or a Vec3.
    constexpr void field(std::string_view /*label*/, const auto& /*value*/) { ++named; }
    /// An enumerator up to `last`.
    constexpr void choice(std::string_view /*label*/, const auto& /*value*/, auto /*last*/) { ++named; }
    /// A number from 0 to infinity.
    constexpr void unbounded(std::string_view /*label*/, auto /*value*/) { ++named; }
    /// A time on the World's clock. It is shifted when an agent moves to a World with another clock.
    constexpr void time(std::string_view /*label*/, double /*value*/) { ++named; }
    constexpr void optional(std::string_view /*label*/, const auto& /*value*/) { ++named; }
    /// The id of a query, which is renumbered as a task's is.
    constexpr void query(std::uint64_t /*id*/) { ++named; }
    /// A faction's number, which is saved as its name.
    constexpr void faction(std::string_view /*label*/, std::uint8_t /*number*/) { ++named; }
    /// Text for people to read.
    constexpr void text(const std::string& /*value*/) { ++named; }
    // A file's path, and a "file:line". Their folders are not saved.
    constexpr void file(const std::string& /*path*/) { ++named; }
    constexpr void place(Symbol /*where*/) { ++named; }
    /// A struct that has a `transfer` of its own.
    constexpr void record(const auto& /*value*/) { ++named; }
    /// Fields that the code around the record saves, since that takes more than the record.
    constexpr void saved_elsewhere(const auto&... values) { named += sizeof...(values); }
    /// Fields that cannot affect the future, or that loading works out from the rest.
    constexpr void not_saved(const auto&... values) { named += sizeof...(values); }
};

template <class Record>
consteval std::size_t count_named_fields() {
    // A record that holds text is left unmade, since not every standard library can make a string while compiling.
    union Holder {
        char none = 0;
        Record record;
        constexpr ~Holder() {}
    } holder{};
    if constexpr (std::is_trivially_copyable_v<Record>) std::construct_at(&holder.record);
    FieldCounter counter;
    transfer(counter, holder.record);
    return counter.named;
}

/// Calls a record's `transfer`, and fails to compile if that leaves out a field.
template <class Fields, class Record>
void transfer_whole(Fields& fields, Record& record) {
    static_assert(
        count_named_fields<Record>() == field_count<Record>,
        "The record's transfer must name each of its fields once, so that none is missing from the save and the hash.");
    transfer(fields, record);
}

template <class Fields>
constexpr void transfer(Fields& fields, Payload& payload) {
    fields.field("message's sender", payload.sender);
    fields.field("message's subject", payload.subject);
    fields.optional("message's position", payload.position);
    fields.field("message's number", payload.number);
    fields.field("message's incident", payload.incident);
}

template <class Fields>
constexpr void transfer(Fields& fields, Message& message) {
    fields.field("message", message.name);
    fields.record(static_cast<Payload&>(message));
}

/// A field, in words.
struct DescribedField {
    std::string label, value;
};

/// Writes fields in the one canonical form, which holds names and no indices. FieldCounter says what each call is for.
class FieldWriter {
public:
    enum class Purpose : std::uint8_t {
        save,
        comparison, ///< What cannot affect the future is left out.
    };

    FieldWriter(const NameTable& names, const Schema& schema, Purpose purpose,
                const IdTranslator* translator = nullptr);

    static constexpr std::uint32_t version() { return save_version; }
    inline bool is_saving() const { return purpose_ == Purpose::save; }
    inline Writer& out() { return out_; }

    template <class T>
    void field(std::string_view label, const T& value) {
        out_.write(value);
        if constexpr (std::is_same_v<T, Symbol>)
            if (is_saving()) used_.find_or_add(value);
        if (is_describing()) describe(std::string(label), in_words(value));
    }
    void choice(std::string_view label, auto value, auto /*last*/) { field(label, value); }
    void unbounded(std::string_view label, auto value) { field(label, value); }
    inline void time(std::string_view label, double value) { field(label, value); }
    template <class T>
    void optional(std::string_view label, const std::optional<T>& value) {
        field(label, value.has_value());
        if (value) field(label, *value);
    }
    inline void query(std::uint64_t id) { field("query", TaskId{id}); }
    inline void faction(std::string_view label, std::uint8_t number) { field(label, schema_.factions[number]); }
    inline void text(const std::string& value) { out_.write_text(value); }
    void file(const std::string& path);
    void place(Symbol where);
    void record(auto value) { transfer_whole(*this, value); }
    void saved_elsewhere(const auto&... /*values*/) {}
    void not_saved(const auto&... /*values*/) {}

    inline void count(std::string_view label, std::size_t items) {
        out_.write(static_cast<std::uint32_t>(items));
        if (is_describing()) describe(cat("the length of ", label), cat(items));
    }
    template <class Node>
    void list(std::string_view label, const Pool<Node>& pool, List nodes, std::uint32_t /*most*/ = 0) {
        count(label, pool.count(nodes));
        pool.each(nodes, [&](const Node& node) { record(node); });
    }

    /// Until the end of the scope, each field is also put in words.
    inline Scoped<std::vector<DescribedField>*> describe_into(std::vector<DescribedField>& words) {
        return {described_, &words};
    }
    inline bool is_describing() const { return described_ != nullptr; }
    void describe(std::string label, std::string value);

    /// Has a Symbol's text saved, though no field that was written here holds it.
    inline void mention(Symbol name) { used_.find_or_add(name); }
    /// The text of every Symbol that has been written, in alphabetical order.
    std::vector<std::string_view> texts() const;

private:
    template <class T>
    std::string in_words(const T& value) const {
        if constexpr (std::is_same_v<T, Symbol>)
            return cat('\'', names_.text(value), '\'');
        else if constexpr (std::is_same_v<T, Vec3>)
            return cat('(', value.x, ", ", value.y, ", ", value.z, ')');
        else if constexpr (std::is_same_v<T, bool>)
            return value ? "yes" : "no";
        else if constexpr (std::floating_point<T>)
            return cat(value);
        else
            return cat(static_cast<std::uint64_t>(value));
    }

    Writer out_;
    std::vector<DescribedField>* described_ = nullptr;
    Purpose purpose_;
    const NameTable& names_;
    const Schema& schema_;
    NameList used_;
    NameTable places_;
};

/// Reads the fields of a save of any version. A checksum catches accidents but not forgeries, so it trusts no count and
/// no number, and throws an Error (`bad_save`) for one that is out of range.
class FieldReader {
public:
    inline FieldReader(Reader in, std::uint32_t version) : in_(in), version_(version) {}

    /// Call it before reading a faction or a place, or making a note. `linked` are the names of the definitions, and
    /// `time_shift` is added to every time.
    void read_into(const NameTable& names, const NameTable& linked, Schema& schema, double time_shift = 0);

    /// That of the save. A field that a later version added keeps its default.
    inline std::uint32_t version() const { return version_; }
    inline Reader& in() { return in_; }
    /// Reads from a record that `Reader::read_record` gave, until the end of the scope. What is left of it is ignored.
    inline Scoped<Reader> inside(Reader record) { return {in_, record}; }

    template <class T>
    void field(std::string_view label, T& value) {
        in_.read(value);
        if constexpr (std::floating_point<T> || std::is_same_v<T, Vec3>) require(is_finite(value), label);
    }
    template <class T>
    T next(std::string_view label = {}) {
        T value{};
        field(label, value);
        return value;
    }
    template <class T>
    void choice(std::string_view label, T& value, T last) {
        in_.read(value);
        require(value <= last, label);
    }
    void unbounded(std::string_view label, auto& value) {
        in_.read(value);
        require(value >= 0, label);
    }
    inline void time(std::string_view label, double& value) {
        value = next<double>(label);
        if (time_shift_ != 0) value += time_shift_;
    }
    template <class T>
    void optional(std::string_view label, std::optional<T>& value) {
        value = next<bool>() ? std::optional(next<T>(label)) : std::nullopt;
    }
    inline void query(std::uint64_t& id) { id = static_cast<std::uint64_t>(next<TaskId>()); }
    inline void faction(std::string_view /*label*/, std::uint8_t& number) {
        number = schema_->faction_number(next<Symbol>());
    }
    /// Bytes that are not UTF-8 are replaced: the host's own may have been among them.
    void text(std::string& value);
    // These two give a file its folders again, if only one of the World's files has that name.
    void file(std::string& path);
    void place(Symbol& where);
    void record(auto& value) { transfer_whole(*this, value); }
    void saved_elsewhere(const auto&... /*values*/) {}
    void not_saved(const auto&... /*values*/) {}

    inline std::uint32_t count(std::string_view label, std::uint32_t most = no_index) {
        const std::uint32_t items = in_.read_count(1);
        require(items <= most, label);
        return items;
    }
    template <class Node>
    void list(std::string_view label, Pool<Node>& pool, List& nodes, std::uint32_t most) {
        nodes = {};
        for (std::uint32_t left = count(label, most); left > 0; --left) {
            Node node;
            record(node);
            pool.push_back(nodes, pool.add(node));
        }
    }
    static inline void require(bool holds, std::string_view label) {
        if (!holds) Reader::fail(cat("the field '", label, "' is out of range"));
    }

    inline std::string_view text_of(Symbol name) const { return names_->text(name); }
    /// Tells the user what became of something that no longer fits the definitions, as in "task 'run' is cancelled".
    void note(std::string_view kind, Symbol name, std::string_view fate);
    /// A line for each different note, with its count.
    std::vector<std::string> notes() const;

private:
    std::string_view with_folders(std::string_view place);

    Reader in_;
    std::uint32_t version_;
    double time_shift_ = 0;
    const NameTable *names_ = nullptr, *linked_ = nullptr;
    Schema* schema_ = nullptr;
    std::optional<std::unordered_map<std::string_view, std::string_view>> places_;
    std::map<std::string, std::size_t> notes_;
};

} // namespace mindstack
