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

/// The game's end of the live debugger. It produces a stream of what happens in a World, and carries out requests to
/// pause, inspect and change that World. It has no thread or socket: use a Debugger to serve it to a browser, or use it
/// directly to build a panel into your engine. Watching does not change what the agents do.
/// docs/reference/debugger-protocol.md describes the requests and the stream.
///
/// Any thread may call `request`, `take_reply`, `withdraw` and `read`. Call the other functions on the World's thread,
/// which never waits for those four.
class Monitor {
public:
    /// Creates a Monitor. Throws an Error if an option is out of range.
    explicit Monitor(MonitorOptions options = {});
    Monitor(Monitor&&) noexcept;
    Monitor& operator=(Monitor&&) noexcept;
    ~Monitor();

    /// Carries out the waiting requests, and adds to the stream. Call it before each tick, and once a frame while the
    /// game is paused. Tick only if it returns true. A request may reload the World, so do not keep drained rows across
    /// this call. It costs almost nothing until a tool sends the `attach` request.
    bool serve(World& world);
    /// Returns how many times a request has reloaded the World. Each reload invalidates your earlier Snapshots.
    std::uint64_t reloads() const;

    /// Sets a tile map to draw, as `Recorder::set_map` does. Changing the map restarts the stream.
    void set_map(std::span<const std::string> rows, float tile_size = 1, Vec3 origin = {},
                 std::span<const float> light = {});
    /// Adds a floor to the map, as `Recorder::add_floor` does. This restarts the stream.
    void add_floor(std::span<const std::string> rows, float height, std::span<const float> light = {});
    /// Sets how far lamps shine on the page, as `Recorder::set_lamp_radius` does.
    void set_lamp_radius(float radius);
    /// Sets one floor's walls, as `Recorder::set_walls` does. Changing the walls restarts the stream.
    void set_walls(std::span<const WallSegment> walls, float height = 0);
    /// Adds your own line of text to the timeline. It is dropped unless a tool is attached.
    void add_note(std::string_view text, AgentId agent = AgentId::none);
    /// Not public.
    void revise_note(std::string_view earlier, std::string_view text, AgentId agent = AgentId::none);
    /// Not public. Whether it has been given no map and no walls.
    bool is_bare() const;

    /// Queues a request in JSON, and returns a ticket for its reply. A malformed request gets its reply at once. Throws
    /// an Error (`limit`) if 64 requests are waiting.
    std::uint64_t request(std::string_view json);
    /// Takes the JSON reply for a ticket, or returns `std::nullopt` if the request has not been served yet. A reply can
    /// be taken once, and only the latest 256 are kept.
    std::optional<std::string> take_reply(std::uint64_t ticket);
    /// Cancels a request. Returns false if it is too late for that.
    bool withdraw(std::uint64_t ticket);
    /// Returns the next whole entries of the stream, if any, and moves `cursor` past them. Start with a cursor of 0.
    std::string read(std::uint64_t& cursor) const;

protected:
    /// Not public. Withdraws every request, and detaches.
    void shut();

private:
    std::unique_ptr<monitoring::Session> session_;
};

} // namespace mindstack
