export module mindstack.debugger;

import mindstack.std;
export import mindstack;

export namespace mindstack {

/// A Monitor that is served to a browser, on 127.0.0.1 only, by a thread of its own. A slow or vanished browser never
/// holds up the game. It is in a library of its own, which a shipped game leaves out.
class Debugger : public Monitor {
public:
    /// `port` is from 1 to 65,535, or 0 for any that is free. Throws an Error if it is taken.
    explicit Debugger(std::uint32_t port = 0, MonitorOptions options = {});
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;
    ~Debugger();

    /// Closes the port, as its end does. A game that it has paused goes on at the next `serve`.
    void stop();
    /// The address to open, "http://127.0.0.1:PORT/?token=TOKEN". Whoever has it can read the definitions and change
    /// the World.
    inline const std::string& address() const { return address_; }

private:
    struct Serving;
    std::string address_;
    std::unique_ptr<Serving> serving_;
};

} // namespace mindstack
