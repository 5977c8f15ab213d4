export module mindstack.monitor:exchange;

import mindstack.std;
import mindstack.core;
import mindstack.replay;
import :request;

namespace mindstack::monitoring {

/// What the World's thread has for the others.
struct Delivery {
    std::vector<std::pair<std::uint64_t, std::string>> replies; ///< By ticket.
    bool ends_stream = false;
    /// The entries before the segments, if they have changed: as they are, and for when the start has been dropped.
    std::optional<std::array<std::string, 2>> heads;

    inline bool empty() const { return replies.empty() && !ends_stream && !heads; }
};

/// All that a Monitor's threads share. The World's thread only ever tries the lock: if another thread has it, the work
/// waits for the next frame.
class Exchange {
public:
    static constexpr std::size_t max_requests = 64, max_replies = 256;

    inline explicit Exchange(std::size_t max_bytes) : max_bytes_(max_bytes) {}

    // For any thread. They are the Monitor's calls.
    std::uint64_t add(Request request);
    std::uint64_t answer_at_once(std::string reply);
    std::optional<std::string> take_reply(std::uint64_t ticket);
    bool withdraw(std::uint64_t ticket);
    void withdraw_all();
    std::string read(std::uint64_t& cursor) const;

    // For the World's thread.
    inline bool has_requests() const { return has_requests_.load(std::memory_order_relaxed); }
    std::vector<Request> try_to_take_requests();
    /// If it can, it empties the Delivery, and takes what the Scribe has written. The Scribe may be null.
    void try_to_deliver(Delivery& delivery, recording::Scribe* scribe);

private:
    void keep_reply(std::uint64_t ticket, std::string reply);

    const std::size_t max_bytes_;
    mutable std::mutex mutex_;
    std::atomic<bool> has_requests_ = false;
    std::uint64_t tickets_ = 0;
    std::vector<Request> requests_;
    std::map<std::uint64_t, std::string> replies_;
    recording::Reel reel_;
    std::uint64_t stream_start_ = 0; ///< A position of the Reel.
    /// A cursor is a position of the Reel, with this above it. It changes whenever readers must start afresh.
    std::uint16_t edition_ = 1;
    std::shared_ptr<const std::array<std::string, 2>> heads_;
};

} // namespace mindstack::monitoring
