export module mindstack.phrases;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// How `why()` puts names, agents, numbers and trace records into words, so that every kind of State speaks alike.
class Phrases {
public:
    inline explicit Phrases(const Storage& storage) : storage_(storage) {}

    /// To two decimal places.
    static std::string number(double number);
    /// To three.
    static std::string score(double score);
    static std::string seconds(double time);
    static std::string point(Vec3 at);

    std::string_view name(Symbol symbol) const;
    /// Its label, or else "guard agent 7 (key 3)".
    std::string who(AgentId agent) const;
    /// "its capacity for 'sleep' is 1, and it is held by agent 7"
    std::string room_of(Slot target, Symbol purpose) const;
    /// " [guard.json:12]", or nothing.
    std::string place(const TraceRecord& record) const;
    /// " at 3 s by 'ATTACK.ENTER' [guard.json:12]"
    std::string origin(const TraceRecord& record) const;

private:
    const Storage& storage_;
};

} // namespace mindstack
