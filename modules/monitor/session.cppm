export module mindstack.monitor:session;

import mindstack.std;
import mindstack.core;
import mindstack.simulation;
import mindstack.world;
import mindstack.replay;
import :breakpoints;
import :exchange;
import :request;

export namespace mindstack {

struct MonitorOptions {
    std::string title;
    /// How much of the stream is kept for readers who come late or fall behind; at least 65,536. A World so large
    /// that one sample does not fit keeps a few samples.
    std::size_t max_bytes = std::size_t{32} << 20;
    /// In a World with more agents, only those that are followed are traced and streamed in full. The stream then has
    /// only the places, alert levels and stacks of the rest.
    std::uint32_t full_detail_agents = 200;
};

} // namespace mindstack

namespace mindstack::monitoring {

/// What the status entry says.
struct Status {
    bool is_paused = false;
    std::optional<Hit> hit;
    bool follows_all = false;
    std::vector<AgentId> followed;
    std::optional<Profile> profile;
    std::uint64_t undone_edits = 0;
};

/// What a reload came to.
struct Reload {
    bool is_adopted = false;
    std::vector<std::string> files;
};

// edits.cpp
/// For the requests from `set_value` to `make_sound`.
void edit(World& world, const Request& request);
/// If the files have a mistake, it throws, and neither the World nor its Library has changed.
Reload reload_files(World& world);

// replies.cpp
/// For the requests from `why` on.
std::string answer(World& world, const Request& request);
std::string reply_to(World& world, const Reload& reload);
std::string in_json(World& world, const Status& status, std::span<const Breakpoint> breakpoints, std::uint64_t relinks);

/// A Monitor's side on the World's thread.
class Session {
public:
    Exchange exchange;

    inline explicit Session(MonitorOptions options) : exchange(options.max_bytes), options_(std::move(options)) {}

    inline bool serve(World& world) {
        return (!scribe_ && delivery_.empty() && !exchange.has_requests()) || serve_in_full(world);
    }
    inline std::uint64_t reloads() const { return reloads_; }
    inline const recording::Backdrop& backdrop() const { return backdrop_; }
    inline recording::Backdrop& change_backdrop() {
        has_new_head_ = true;
        return backdrop_;
    }
    /// Withdraws every request, and detaches.
    void shut();
    void note(std::string_view text, AgentId agent, std::string_view superseded);

private:
    bool serve_in_full(World& world);
    std::string carry_out(World& world, const Request& request);
    void attach(World& world);
    /// The World drops the Tap in its next tick.
    void detach();
    /// Has the Tap and the Scribe follow those whom they now should.
    void review_followed(World& world);
    void count_undone_edits();
    void check_breakpoints(World& world);
    void review_head(World& world);
    void stream(World& world);
    void write_status(World& world);

    const MonitorOptions options_;
    recording::Backdrop backdrop_;
    std::string head_; ///< As the stream has it.
    Breakpoints breakpoints_;
    Delivery delivery_;
    bool is_serving_ = false;
    std::uint64_t reloads_ = 0;

    std::unique_ptr<recording::Scribe> scribe_; ///< Null unless it is attached.
    Status status_;
    std::optional<std::uint64_t> pauses_at_; ///< A count of the Tap's ticks.
    bool wants_all_ = false, is_small_ = false;
    /// Each says that something has changed since it was last dealt with.
    bool has_new_head_ = false, has_new_followed_ = false, has_new_status_ = false, wants_full_frame_ = false;
    std::uint64_t ticks_seen_ = 0, relinks_ = 0;
    double status_at_ = 0;
    std::vector<double> edit_times_; ///< The World times of the latest edits that no rollback has undone.
};

} // namespace mindstack::monitoring
