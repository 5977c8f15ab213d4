export module mindstack.debugger;

import mindstack.std;
export import mindstack;

export namespace mindstack {

/// A Monitor with a thread that serves it to a browser, on 127.0.0.1 only. A slow or closed browser never blocks the
/// game. The Debugger is in a separate library, so that a shipped game can leave it out.
class Debugger : public Monitor {
public:
    /// Starts serving on `port`, from 1 to 65,535, or 0 for any free port. Throws an Error if the port is in use.
    explicit Debugger(std::uint32_t port = 0, MonitorOptions options = {});
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;
    ~Debugger();

    /// Closes the port, as the destructor does. If the Debugger has paused the game, it continues at the next `serve`.
    void stop();
    /// Returns the address to open in a browser, "http://127.0.0.1:PORT/?token=TOKEN". Anyone who has it can read the
    /// definitions and change the World.
    inline const std::string& address() const { return address_; }

private:
    struct Serving;
    std::string address_;
    std::unique_ptr<Serving> serving_;
};

} // namespace mindstack
