export module mindstack.replay:format;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// The bytes of a recording, as docs/reference/recording-format.md describes them.
export namespace mindstack::recording {

inline constexpr std::string_view magic = "MSTTRACE";
inline constexpr std::uint32_t version = 1;

/// The first byte of an entry.
enum class Entry : std::uint8_t {
    world,
    map,
    segment,
    text,
    agent,
    time,
    frame,
    note,
    record,
    pose,
    gone,
    identity,
    stack,
    tasks,
    inbox,
    attention,
    values,
    scores,
    ties,
    relations,
    world_values,
    nodes,
    running_nodes,
    floor,
    lamp_radius,
    height,
    awareness,
    scoring,
    level,
    rewind,
    source,
    walls,
    goals,
    event,
    detail,
    status,
    supersedes,
};

/// `number * scale` as the nearest whole number. It stays within what a double holds exactly, also as a difference.
inline std::int64_t quantised(double number, double scale) {
    constexpr double most = 1e15;
    return std::isnan(number) ? 0
                              : static_cast<std::int64_t>(std::floor(std::clamp(number * scale, -most, most) + 0.5));
}

struct Bytes {
    std::string data;

    inline Bytes& clear() {
        data.clear();
        return *this;
    }
    /// LEB128.
    inline Bytes& count(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7) data.push_back(static_cast<char>(number | 0x80));
        data.push_back(static_cast<char>(number));
        return *this;
    }
    /// Zigzag, then LEB128.
    inline Bytes& integer(std::int64_t number) {
        return count((static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63));
    }
    inline Bytes& thousandths(double number) { return integer(quantised(number, 1000)); }
    template <class Number>
    Bytes& raw(Number number) {
        data.append(reinterpret_cast<const char*>(&number), sizeof number);
        return *this;
    }
    inline Bytes& text(std::string_view text) {
        count(text.size()).data.append(text);
        return *this;
    }
    inline void entry(Entry kind, const Bytes& body) { raw(kind).text(body.data); }
};

/// A stretch of a recording that reads without those before it, so that the oldest can be dropped.
class Segment {
public:
    inline Segment() { add(Entry::segment, {}); }
    inline void add(Entry kind, const Bytes& body) { bytes_.entry(kind, body); }
    /// An entry that starts with an agent.
    inline void add(Entry kind, AgentId about, std::string_view fields) { add(kind, agent(about), fields); }
    /// The same with the number that `agent` has given.
    inline void add(Entry kind, std::uint32_t number, std::string_view fields) {
        const std::size_t size_of_number = (38 - std::countl_zero(number | 1)) / 7;
        bytes_.data.push_back(static_cast<char>(kind));
        bytes_.count(size_of_number + fields.size()).count(number).data.append(fields);
    }
    /// What has been added since `hand_over`.
    inline std::string_view fresh() const { return bytes_.data; }
    inline bool is_all_fresh() const { return handed_over_ == 0; }
    inline void hand_over() {
        handed_over_ += bytes_.data.size();
        bytes_.data.clear();
    }
    inline std::size_t size() const { return handed_over_ + bytes_.data.size(); }

    // Each gives the number that stands for its argument, and declares it on first use. 0 is none.

    inline std::uint32_t text(std::string_view text) {
        return text.empty() ? 0 : declare(texts_, Symbol::of(text).value, Entry::text, text);
    }
    inline std::uint32_t text(Symbol name, const NameTable& names) {
        const std::uint32_t known = name ? texts_.find(name) : 0;
        return known != no_index ? known : text(names.text(name));
    }
    inline std::uint32_t agent(AgentId agent) {
        const auto id = static_cast<std::uint64_t>(agent);
        return id == 0 ? 0 : declare(agents_, id, Entry::agent, {reinterpret_cast<const char*>(&id), sizeof id});
    }

private:
    struct Numbers : IndexMap {
        std::uint32_t count = 0;
    };

    std::uint32_t declare(Numbers& numbers, std::uint64_t key, Entry kind, std::string_view body);

    Bytes bytes_;
    std::size_t handed_over_ = 0;
    Numbers texts_, agents_;
};

/// Puts the header before the entries.
std::vector<std::byte> seal(std::string_view entries);

} // namespace mindstack::recording
