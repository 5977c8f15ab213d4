export module mindstack.world:gate;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;

export namespace mindstack {

/// The only way from a host's call to the Simulation. A call gets it const, or else is followed by a Commit; and a hook
/// or a callback that calls its own World gets an Error (`busy`).
class Gate {
public:
    explicit Gate(std::unique_ptr<Simulation> simulation);
    Gate(Gate&&) noexcept;
    Gate& operator=(Gate&&) noexcept;
    /// Removes every agent, so that its States exit.
    ~Gate();

    inline const Simulation& read() const {
        if (simulation_->host().is_busy) [[unlikely]]
            refuse_as_busy();
        return *simulation_;
    }
    inline const Storage& storage() const { return read().storage(); }
    /// The same, but a host input may ask too, on any thread. It is only for what does not change while agents think:
    /// the time, the Population and the world values.
    inline const Storage& columns() const {
        if (is_busy() && simulation_->storage().column_loans == 0) [[unlikely]]
            refuse_as_busy();
        return simulation_->storage();
    }
    inline bool is_busy() const { return simulation_->host().is_busy; }
    /// Gives what `call(const Simulation&)` gives. It is for reading that runs the user's code, such as a save.
    template <class Call>
    auto read(Call call) const {
        const Scoped busy(read().host().is_busy, true);
        return call(std::as_const(*simulation_));
    }

    /// Gives what `call(Simulation&)` gives, after a Commit. The call makes all its checks before it changes anything.
    template <class Call>
    auto change(Call call) {
        const Scoped busy(read().host().is_busy, true);
        if constexpr (std::is_same_v<decltype(call(*simulation_)), void>) {
            call(*simulation_);
            simulation_->commit();
        } else {
            auto result = call(*simulation_);
            simulation_->commit();
            return result;
        }
    }
    /// Puts the Simulation that `make(Simulation&)` gives in the place of the present one, whose hooks do not run.
    template <class Make>
    void replace(Make make) {
        change([&](Simulation& present) { simulation_ = make(present); });
    }

    /// A hook may ask for this. It is empty for a World that is ending.
    std::string_view text(Symbol symbol) const;
    /// Likewise, since no tag becomes known while agents think.
    std::vector<Symbol> tag_names() const;

private:
    [[noreturn]] static void refuse_as_busy();

    std::unique_ptr<Simulation> simulation_;
};

} // namespace mindstack
