module mindstack.monitor;

import mindstack.std;

namespace mindstack::monitoring {

std::uint64_t Exchange::add(Request request) {
    const std::lock_guard lock(mutex_);
    if (requests_.size() == max_requests)
        throw Error(ErrorCode::limit, cat(max_requests, " requests are waiting for the game to call serve"));
    request.ticket = ++tickets_;
    requests_.push_back(std::move(request));
    has_requests_ = true;
    return tickets_;
}

std::uint64_t Exchange::answer_at_once(std::string reply) {
    const std::lock_guard lock(mutex_);
    keep_reply(++tickets_, std::move(reply));
    return tickets_;
}

void Exchange::keep_reply(std::uint64_t ticket, std::string reply) {
    if (replies_.size() == max_replies) replies_.erase(replies_.begin());
    replies_[ticket] = std::move(reply);
}

std::optional<std::string> Exchange::take_reply(std::uint64_t ticket) {
    const std::lock_guard lock(mutex_);
    const auto kept = replies_.extract(ticket);
    return kept ? std::optional(std::move(kept.mapped())) : std::nullopt;
}

bool Exchange::withdraw(std::uint64_t ticket) {
    const std::lock_guard lock(mutex_);
    return std::erase_if(requests_, [&](const Request& request) { return request.ticket == ticket; }) != 0;
}

void Exchange::withdraw_all() {
    const std::lock_guard lock(mutex_);
    requests_.clear();
}

std::string Exchange::read(std::uint64_t& cursor) const {
    constexpr int position_bits = 48;
    constexpr std::size_t enough = std::size_t{1} << 20;
    std::string entries;
    std::unique_lock lock(mutex_);
    if (!heads_ || reel_.size() == 0) return entries;
    const std::uint64_t edition = std::uint64_t{edition_} << position_bits, position = cursor - edition;
    const bool goes_on = position >= reel_.begin() && position <= reel_.end();
    cursor = edition + reel_.read(goes_on ? position : reel_.begin(), enough, entries);
    if (goes_on) return entries;
    const auto heads = heads_;
    const bool is_trimmed = reel_.begin() != stream_start_;
    // A map may be large, so it is copied outside the lock.
    lock.unlock();
    return heads->at(is_trimmed ? 1 : 0) + entries;
}

std::vector<Request> Exchange::try_to_take_requests() {
    if (!has_requests()) return {};
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return {};
    has_requests_ = false;
    return std::exchange(requests_, {});
}

void Exchange::try_to_deliver(Delivery& delivery, recording::Scribe* scribe) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return;
    for (auto& [ticket, reply] : delivery.replies) keep_reply(ticket, std::move(reply));
    if (delivery.ends_stream) {
        reel_.clear();
        stream_start_ = reel_.end();
    }
    if (delivery.heads) {
        heads_ = std::make_shared<const std::array<std::string, 2>>(std::move(*delivery.heads));
        edition_ = std::max<std::uint16_t>(edition_ + 1, 1);
    }
    delivery = {};
    if (scribe == nullptr) return;
    scribe->pour_into(reel_);
    reel_.trim(max_bytes_);
}

} // namespace mindstack::monitoring
