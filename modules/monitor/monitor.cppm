export module mindstack.monitor;

import mindstack.std;
import mindstack.core;
import mindstack.world;
import mindstack.replay;
export import :breakpoints;
export import :exchange;
export import :request;
export import :session;

export namespace mindstack {

/// A stream of what happens in a World, and a queue of requests to pause, question and change it. It has no thread and
/// no socket: the debugger serves it to a browser, and an engine's own panel can use it directly. Watching changes no
/// result. docs/reference/debugger-protocol.md describes the requests and the stream.
///
/// Any thread may call `request`, `take_reply`, `withdraw` and `read`. The rest are for the World's thread, which
/// never waits for those four.
class Monitor {
public:
    explicit Monitor(MonitorOptions options = {});
    Monitor(Monitor&&) noexcept;
    Monitor& operator=(Monitor&&) noexcept;
    ~Monitor();

    /// Call it before each tick, and once a frame while the game is paused. Tick only if it returns true. It carries
    /// out the requests that wait, and adds to the stream. A request may reload the World, so hold no drained rows
    /// across it. Until a request attaches it, it does next to nothing.
    bool serve(World& world);
    /// How often a request has reloaded the World. Each time, the host's Snapshots go stale.
    std::uint64_t reloads() const;

    // These are as a Recorder's, but a change of the map or the walls starts the stream afresh. A note is dropped
    // unless the Monitor is attached.
    void set_map(std::span<const std::string> rows, float tile_size = 1, Vec3 origin = {},
                 std::span<const float> light = {});
    void add_floor(std::span<const std::string> rows, float height, std::span<const float> light = {});
    void set_lamp_radius(float radius);
    void set_walls(std::span<const WallSegment> walls, float height = 0);
    void add_note(std::string_view text, AgentId agent = AgentId::none);
    /// Not public.
    void revise_note(std::string_view earlier, std::string_view text, AgentId agent = AgentId::none);
    /// Not public. Whether it has been given no map and no walls.
    bool is_bare() const;

    /// Queues a request in JSON, and gives a ticket for its reply. One that is malformed has its reply at once. Throws
    /// an Error (`limit`) if 64 are waiting.
    std::uint64_t request(std::string_view json);
    /// In JSON; nothing until the request has been served. It is given once, and only the latest 256 are kept.
    std::optional<std::string> take_reply(std::uint64_t ticket);
    /// Takes a request back. False if it is too late for that.
    bool withdraw(std::uint64_t ticket);
    /// Some whole entries of the stream, or none; and moves `cursor`, which is 0 at first, past them.
    std::string read(std::uint64_t& cursor) const;

protected:
    /// Not public. Withdraws every request, and detaches.
    void shut();

private:
    std::unique_ptr<monitoring::Session> session_;
};

} // namespace mindstack
