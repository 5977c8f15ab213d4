export module mindstack.replay:reel;

import mindstack.std;
import mindstack.core;

export namespace mindstack::recording {

/// The latest segments of a recording. A position counts all the bytes that have ever been added.
class Reel {
public:
    /// `entries` are whole ones.
    void add(std::string_view entries, bool starts_segment);
    /// Drops the oldest segments, but never the last, until it has at most `max_bytes`.
    void trim(std::size_t max_bytes);
    inline void clear() { pieces_.clear(); }

    inline std::uint64_t begin() const { return pieces_.empty() ? end_ : pieces_.front().position; }
    inline std::uint64_t end() const { return end_; }
    inline std::size_t size() const { return end() - begin(); }
    /// Adds the entries from a position that it holds, and stops soon after `enough` bytes. Gives the next position.
    std::uint64_t read(std::uint64_t from, std::size_t enough, std::string& out) const;

private:
    struct Piece {
        std::uint64_t position = 0;
        bool starts_segment = false;
        std::string entries;
    };

    std::deque<Piece> pieces_;
    std::uint64_t end_ = 0, last_segment_ = 0;
};

} // namespace mindstack::recording
