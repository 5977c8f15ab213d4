module mindstack.replay;

import mindstack.std;

namespace mindstack::recording {

void Reel::add(std::string_view entries, bool starts_segment) {
    constexpr std::size_t piece_bytes = std::size_t{64} << 10;
    if (entries.empty()) return;
    if (starts_segment) last_segment_ = end_;
    if (starts_segment || pieces_.empty() || pieces_.back().entries.size() + entries.size() > piece_bytes)
        pieces_.push_back({end_, starts_segment});
    pieces_.back().entries += entries;
    end_ += entries.size();
}

void Reel::trim(std::size_t max_bytes) {
    while (begin() < last_segment_ && (size() > max_bytes || !pieces_.front().starts_segment)) pieces_.pop_front();
}

std::uint64_t Reel::read(std::uint64_t from, std::size_t enough, std::string& out) const {
    const std::uint64_t start = from;
    auto piece = std::ranges::lower_bound(pieces_, from + 1, {},
                                          [](const Piece& it) { return it.position + it.entries.size(); });
    for (; piece != pieces_.end() && from - start < enough; ++piece) {
        out.append(piece->entries, from - piece->position);
        from = piece->position + piece->entries.size();
    }
    return from;
}

} // namespace mindstack::recording
