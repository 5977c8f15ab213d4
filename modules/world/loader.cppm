module mindstack.world:loader;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.world;
import :save_format;

namespace mindstack::save {

/// Reads the fields of a save. A checksum catches accidents but not forgeries, so it trusts no count and no number.
class FieldReader {
public:
    Reader in;
    std::uint32_t version = format_version; ///< Of the save.
    Storage* storage = nullptr;
    double time_shift = 0;

    inline explicit FieldReader(Reader reader) : in(reader) {}

    template <class T>
    void field(std::string_view label, T& value) {
        in.read(value);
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
        in.read(value);
        require(value <= last, label);
    }
    template <class T>
    void unbounded(std::string_view label, T& value) {
        in.read(value);
        require(value >= 0, label);
    }
    inline void time(std::string_view label, double& value) {
        value = next<double>(label);
        if (time_shift != 0) value += time_shift;
    }
    inline void faction(std::string_view /*label*/, std::uint8_t& number) {
        number = storage->agents.schema.faction_number(next<Symbol>());
    }
    /// For people to read, so bytes that are not UTF-8 are replaced: the host's own may have been among them.
    void text(std::string& value);
    /// These two give a file its folders again, if only one of the World's files has that name.
    void file(std::string& path);
    void place(Symbol& where);
    inline std::uint32_t count(std::string_view label, std::uint32_t most = no_index) {
        const std::uint32_t items = in.read_count(1);
        require(items <= most, label);
        return items;
    }
    template <class Node>
    void list(std::string_view label, Pool<Node>& pool, List& nodes, std::uint32_t most) {
        nodes = {};
        for (std::uint32_t left = count(label, most); left > 0; --left) {
            Node node;
            transfer(*this, node);
            pool.push_back(nodes, pool.add(node));
        }
    }
    static inline void require(bool holds, std::string_view label) {
        if (!holds) Reader::fail(cat("the field '", label, "' is out of range"));
    }

private:
    std::string_view with_folders(std::string_view place);

    std::optional<std::unordered_map<std::string_view, std::string_view>> places_;
};

/// Reads agents into a Simulation, fitting them to its definitions by name.
class AgentLoader {
public:
    /// `saved_values` are the values that the saved World knew.
    AgentLoader(Simulation& simulation, FieldReader& fields, const NameList& saved_values);

    /// The slot is live and blank.
    void load(Slot slot);
    /// Call it once every agent is there, since mending looks at enemies.
    LoadReport finish();

private:
    struct SavedFrame {
        Symbol name;
        StateKind kind = StateKind::code;
        bool is_rung = false;
        Frame frame;
        std::optional<Message> payload;
        Reader record{{}};
    };

    void load_columns(const Archetype& archetype);
    SavedFrame read_frame();
    void load_stack();
    /// Each says whether the States above this one can be kept too.
    bool place_frame(SavedFrame& saved);
    bool load_record(const StateType& type, Reader record, Frame& frame);
    bool load_machine(FieldReader& record, Frame& frame);
    bool load_object(Reader& from, Symbol name, std::uint32_t factory, std::uint32_t& object);
    void push(Frame frame);
    void push_unentered(std::uint32_t state, std::uint8_t rung);
    void load_faculties();
    void load_history(Faculties& faculties);
    void load_task(Faculties& faculties, bool ended);
    void mend(Slot slot);
    void select(Slot slot);
    void note(std::string_view kind, Symbol name, std::string_view fate);

    Simulation& simulation_;
    Storage& storage_;
    const Blueprint& blueprint_;
    FieldReader& fields_;
    const NameList& saved_values_;
    Slot slot_ = 0;
    Mind* mind_ = nullptr;
    Chunk* chunk_ = nullptr;
    std::vector<std::uint32_t> kept_frames_; ///< By position in the saved stack.
    std::vector<Slot> loaded_;
    std::map<std::string, std::size_t> notes_;
    LoadReport totals_;
};

} // namespace mindstack::save
