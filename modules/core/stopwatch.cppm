export module mindstack.core:stopwatch;

export namespace mindstack {

/// Times the steps of some work, for a debugger's profile. No result may depend on it.
class Stopwatch {
public:
    /// One that is off never reads the clock.
    inline explicit Stopwatch(bool is_on) : is_on_(is_on), last_(is_on ? now() : 0) {}

    /// Adds the seconds since the last lap.
    inline void lap(double& total) {
        if (!is_on_) [[likely]]
            return;
        const double before = last_;
        total += (last_ = now()) - before;
    }

private:
    static double now();

    bool is_on_;
    double last_;
};

} // namespace mindstack
