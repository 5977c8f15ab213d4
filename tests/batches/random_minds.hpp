// Random machines, Trees and Brains whose lists mix the host's commands with built-ins of every sort.
#pragma once

#include "support/stage.hpp"

class RandomMinds {
public:
    static constexpr int each_kind = 3, archetype_count = 6 * each_kind;

    explicit RandomMinds(std::uint64_t seed) : random_{seed} {}

    /// Its archetypes are a0 to a17, and some have a ladder, eyes or a think interval.
    std::string definitions() {
        std::string machines, trees, brains, ladders, archetypes;
        for (int number = 0; number < each_kind; ++number) {
            const std::string name = std::to_string(number) + " = ";
            machines += "m" + name + machine();
            trees += "t" + name + "{ messages = { MAYBE = " + list(1) + "; }; " + node(3) + " }; ";
            brains += "b" + name + brain();
        }
        for (int number = 0; number < archetype_count; ++number) {
            const std::string name = "a" + std::to_string(number);
            const std::string state = "mtb"[number % 3] + std::to_string(number / 3 % each_kind);
            const bool has_ladder = number >= 3 * each_kind;
            if (has_ladder) {
                ladders += name + " = { maximum = 20; rungs = ({ state = ";
                ladders += state + "; decay_time = 1; }, ";
                ladders += "{ state = up; threshold = 10; decay_time = 0.4; on_rise = (ask); }); }; ";
            }
            archetypes += name + " = { " + (has_ladder ? "ladder = " + name : "ai_type = " + state) +
                          "; values = { n = 0; }; interrupts = { OUCH = Graze; }; " +
                          one_of({"", "", "", "think_interval = 0.2; ", "neighbor_radius = 6; hearing = {}; ",
                                  "sight = { range = 5; }; watched_tags = (Marked); "}) +
                          "}; ";
        }
        return "vocabulary = { tags = (Marked); claims = (sit); spawns = (pebble); world_values = { last = 0; }; }; "
               "machines = { up = { GLOBAL = { UPDATE = (tell, ask); }; }; " +
               machines + "}; trees = { " + trees + "}; brains = { " + brains + "}; ladders = { " + ladders +
               "}; archetypes = { pebble = {}; " + archetypes + "};";
    }

private:
    std::string one_of(std::initializer_list<const char*> choices) {
        return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
    }

    std::string command() {
        if (random_.below(5) < 3) return one_of({"ask", "ask", "bump", "tell", "tell: 7 up", "alone", "wave"});
        if (random_.below(8) == 0)
            return one_of({"pushState: Graze", "endState: done", "addAlert: 6", "spawn: pebble", "makeSound: 35"});
        return one_of({"addValue: n 1 0 9", "setValue: n (random * 4 + dt)", "setValue: world.last (n)",
                       "addTag: Marked", "removeTag: Marked", "findRandom: any", "setTarget: self", "setTarget: none",
                       "messageTarget: YES", "messageSelf: NO", "broadcast: MAYBE 3", "claim: sit", "release: sit",
                       "pushTask: action work timeout=0.3", "check: (n > 2) YES"});
    }

    std::string list(std::uint32_t most, const std::string& last = "") {
        std::string text;
        for (std::uint32_t left = 1 + random_.below(most); left > 0; --left)
            text += (text.empty() ? "(\"" : ", \"") + command() + '"';
        return text + (last.empty() ? ")" : ", \"" + last + "\")");
    }

    std::string machine() {
        std::string text = R"({ GLOBAL = { ENTER = ("setStateTo: A"); }; )";
        for (const std::string state : {"A", "B"}) {
            text += state + " = { " + one_of({"", "", "SETTINGS = { timeout = 0.5; timeout_message = YES; }; "});
            if (random_.below(2) == 0) text += "ENTER = " + list(1) + "; ";
            text += "UPDATE = " + list(4) + "; ";
            const std::string move = state == "A" ? "setStateTo: B" : "setStateTo: A";
            text += "YES = " + (random_.below(2) == 0 ? list(1, move) : "(\"" + move + "\")") + "; ";
            text += "NO = " + one_of({"(tell)", "(\"pauseAI: 0.2\")", "(\"addValue: n -1\")"}) + "; }; ";
        }
        return text + "}; ";
    }

    std::string node(int depth) {
        std::string text =
            one_of({"", "", "", "", "if = \"n < 5\"; ", "while = \"n != 3\"; ", "cooldown = 0.4; ", "timeout = 0.5; ",
                    "repeat = 2; ", "retry = 2; ", "invert = yes; ", "claim = sit; ", "on_exit = (tell); "});
        if (depth == 0 || random_.below(4) == 0) {
            if (random_.below(3) == 0)
                return text + one_of({"wait = 0.2;", "wait = 0;", "wait_for = YES;", "state = Graze;",
                                      "task = \"movement go timeout=0.2\";", "condition = \"n < 2\";"});
            text += "do = " + list(3) + ";";
            return text + one_of({"", " fails_on = NO;", " until = YES;", " until = YES; fails_on = NO;"});
        }
        if (random_.below(6) == 0)
            return text + "sequence = ({ wait = 0.1; }, { until = YES; do = " + list(2) + "; });";
        const std::string kind = one_of({"sequence", "sequence", "selector", "selector", "parallel", "utility"});
        if (kind == "parallel") text += one_of({"", "until = any; "});
        text += kind + " = (";
        for (std::uint32_t left = 2 + random_.below(2); left > 0; --left) {
            text += kind == "utility" ? "{ score = \"1 + random\"; " : "{ ";
            text += node(depth - 1) + (left > 1 ? " }, " : " }");
        }
        return text + ");";
    }

    std::string brain() {
        std::string text = "{ messages = { YES = " + list(1) + "; NO = (stopBehaviour); }; behaviours = { ";
        for (const std::string name : {"one", "two"}) {
            text += name + " = { considerations = ({ input = random; }); ";
            text += one_of({"", "duration = instant; ", "run = Graze; "});
            text += "on_start = " + list(2) + "; ";
            text += "on_think = " + list(3) + "; }; ";
        }
        return text + "}; }; ";
    }

    Random random_;
};
