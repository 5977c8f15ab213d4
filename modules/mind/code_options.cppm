export module mindstack.mind:code_options;

import mindstack.std;

export namespace mindstack {

struct CodeOptions {
    /// Its hooks may run for different agents at once. Unless all code is declared so, agents think on one thread.
    bool thread_safe = false;
    /// A State that is not a rung ends when the alert index changes.
    bool check_alert_level = false;
    /// Keys that an archetype's `tuning` may set, with their defaults.
    std::vector<std::pair<std::string, double>> tuning;
    /// Where it was written, for messages. A Task's events name the place that handed it out.
    std::string file;
    std::uint32_t line = 0;
};

} // namespace mindstack
