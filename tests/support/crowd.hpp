#pragma once

#include <atomic>

#include "support/stage.hpp"

/// Does something at random in every hook. It is thread-safe, and has a field to save.
class Fidget final : public State {
public:
    static inline std::atomic<long> unmatched_enters = 0;

    void enter(StateContext& ctx) override {
        ++unmatched_enters;
        act(ctx);
    }
    void think(StateContext& ctx) override { act(ctx); }
    void resume(StateContext& ctx, Symbol /*outcome*/) override { act(ctx); }
    void exit(StateContext& ctx) override {
        --unmatched_enters;
        ctx.command("left", {.number = static_cast<double>(acts_), .subject = friend_});
    }
    void on_message(StateContext& ctx, const Message& /*message*/) override { act(ctx); }
    bool child_goes_on(StateContext& ctx) override {
        if (ctx.random() < 0.2) act(ctx);
        return ctx.random() < 0.9;
    }
    void on_task_finished(StateContext& ctx, const TaskResult& /*result*/) override { act(ctx); }
    void save(Writer& out) const override { out.write(acts_, friend_); }
    void restore(Reader& in) override { in.read(acts_, friend_); }

private:
    void act(StateContext& ctx) {
        constexpr std::array<Name, 6> states{"Loiter", "Chat", "errand", "duel", "rounds", "Calm"};
        const auto draw = [&](std::size_t count) {
            return static_cast<std::size_t>(ctx.random() * static_cast<double>(count));
        };
        ++acts_;
        switch (draw(48)) {
        case 0: ctx.push_state(states.at(draw(states.size()))); break;
        case 1: ctx.switch_state(states.at(draw(states.size()))); break;
        case 2:
        case 3:
        case 4:
        case 5: ctx.end_state("done"); break;
        case 6: ctx.push_task("movement", "walk", {.subject = friend_}, {.timeout = 1, .keep = draw(2) == 0}); break;
        case 7: ctx.switch_task("action", "count", {.number = 3}); break;
        case 8: ctx.queue_task("action", "count", {.number = 2}); break;
        case 9: friend_ = ctx.random_neighbor(); break;
        case 10: ctx.post(friend_, "HELLO", {.position = ctx.position(friend_)}); break;
        case 11: ctx.send_priority(friend_, "NOW"); break;
        case 12: ctx.set_value("mood", ctx.value(friend_, "mood") / 2 + static_cast<float>(ctx.random()) / 2); break;
        case 13: ctx.set_tag("Busy", !ctx.has_tag(friend_, "Busy")); break;
        case 14: ctx.broadcast("HELLO", 4); break;
        case 15: ctx.raise_alarm(6); break;
        case 16: ctx.supervise(draw(2) == 0 ? "settle" : states.at(draw(states.size()))); break;
        case 17: ctx.claim(friend_, "sit", ctx.relation(friend_, "trust")); break;
        case 18: ctx.release_claims(AgentId::none, "sit"); break;
        case 19: ctx.remember("pal", draw(2) == 0 ? friend_ : ctx.recall("spot").agent); break;
        case 20: ctx.set_relation(friend_, "trust", static_cast<float>(ctx.claims_on(friend_))); break;
        case 21: ctx.set_stance_towards(friend_, static_cast<Stance>(draw(3))); break;
        case 22: ctx.add_world_value("bustle", 1 - ctx.world_value("bustle") / 50); break;
        default: break;
        }
    }

    std::uint32_t acts_ = 0;
    AgentId friend_ = AgentId::none;
};

class Count final : public Task {
public:
    TaskStatus think(TaskContext& ctx) override {
        return ++thinks_ < ctx.arguments().number ? TaskStatus::running : TaskStatus::succeeded;
    }
    void save(Writer& out) const override { out.write(thinks_); }
    void restore(Reader& in) override { in.read(thinks_); }

private:
    double thinks_ = 0;
};

/// Every kind of State, on and off a ladder.
inline Library crowd_library() {
    Library library;
    for (const char* name : {"Calm", "Wary", "Loiter", "Down"})
        StateRegistrar<Fidget>(library, name, {.thread_safe = true});
    StateRegistrar<Fidget>(library, "Chat", {.thread_safe = true, .check_alert_level = true});
    TaskRegistrar<Count>(library, "count", {.thread_safe = true});
    const auto keen = [](const InputBatch& batch, std::span<float> out) {
        for (std::size_t row = 0; row < out.size(); ++row) out[row] = static_cast<float>(batch.target_keys[row] % 4);
    };
    library.add_input("appeal", keen, {.takes_target = true, .thread_safe = true});
    library.load_text("crowd.plist", R"plist({ mindstack = 1;
        machines = {
            chore = { GLOBAL = { ENTER = ("remember: pal", "pushTask: movement fetch (mood * 4) timeout=(1 + random)");
                                 UPDATE = ("check: (random < 0.15 or not pal.known) DONE", "findNearest: not Player where (target.claims < 2)");
                                 TARGET_FOUND = ("rememberPlace: spot", "check: (random < 0.2) GRAB"); GRAB = ("claim: lean (target.mood)");
                                 "CLAIMED lean" = ("addValue: target.relation.trust 0.25 -1 1"); CLAIM_REFUSED = ("claim: lean");
                                 CLAIM_LOST = ("setTarget: pal", mourn); DONE = ("addValue: world.bustle 1 0 99", "endState: done"); }; };
            stint = { GLOBAL = { ENTER = ("setStateTo: FETCH"); };
                      BUSY = { SETTINGS = { timeout = "0.5 + random"; own_tasks = true; }; ENTER = ("pushTask: senses look");
                               TIMEOUT = ("endState: done"); HELLO = ("setAITo: detour"); EXIT = (tidy); };
                      FETCH = { SETTINGS = { parent = BUSY; timeout = 0.3; timeout_message = BORED; own_tasks = true; };
                                ENTER = ("setTarget: home", "pushTask: movement fetch"); BORED = ("setStateTo: REST"); };
                      REST = { SETTINGS = { parent = BUSY; }; UPDATE = ("check: (time_in_state > 0.2) RESTED"); RESTED = ("setStateTo: FETCH"); }; };
            gone = { GLOBAL = { ENTER = ("pauseAI: 1"); UPDATE = (removeSelf); }; };
            mayfly = { GLOBAL = { ENTER = ("pauseAI: (random)"); UPDATE = (removeSelf); }; };
            errand = { GLOBAL = { ENTER = ("setStateTo: OUT", "randomPauseAI: 0 0.3"); };
                       OUT = { UPDATE = ("rollD: 4"); ROLL_1 = (endState); ROLL_2 = ("setAITo: detour"); HELLO = (wave); EXIT = (leave); }; };
            detour = { GLOBAL = { UPDATE = ("findRandom: any", exitAI); TARGET_FOUND = ("messageTarget: HELLO", "pushTask: movement visit"); }; };
            doze = { GLOBAL = { UPDATE = ("rollD: 3", "pauseAI: 0.7"); ROLL_1 = ("pushState: nap"); HELLO = (mumble); RESTARTED = ("findNearest: any", "messageTarget: HELLO"); }; };
            nap = { GLOBAL = { ENTER = ("pauseAI: 2"); UPDATE = (endState); }; };
            Hunt = { GLOBAL = { UPDATE = ("rollD: 9"); ROLL_1 = ("pushState: Chat"); ROLL_2 = ("endState: done"); ROLL_3 = ("makeSound: 38"); SEEN = (point); }; };
        };
        brains = {
            duel = { selection = weighted_random; behaviours = {
                hit = { context = single_target; considerations = ({ input = distance; bookends = (0, 8); curve = falling; }, { input = target.mood; }); on_start = (hit); };
                taunt = { duration = instant; considerations = ({ input = cooldown; bookends = (0, 2); }); on_start = (taunt); };
                quit = { weight = 0.5; on_start = (endState); }; }; };
            settle = { behaviours = {
                work = { context = single_target; target_without_tags = (Busy); claim = sit; run = chore; target_cooldown = 1; min_duration = 0.4;
                         when = "target.distance < 5 and (not spot.known or spot.age > 0.2)"; on_think = ("addValuePerSecond: mood 0.1 0 1");
                         considerations = ({ input = "0.5 + target.relation.trust - target.claims / 4"; curve = gentle; }, { input = random; }); };
                roam = { weight = 0.4; run = whims; cooldown = 0.5; considerations = ({ input = "(time + world.bustle) % 3"; bookends = 3; }); };
                shy = { weight = 2; urgent = true; context = single_target; target_stance = enemy; when = "target.visible or count(enemy, within 3) > 1";
                        cooldown = 1; duration = instant; on_start = (flinch, "setValue: target.stance faction"); }; };
                messages = { HELLO = ("addValue: sender.relation.trust -0.5", "setValue: sender.stance enemy"); NOW = (stopBehaviour); }; };
            whims = { selection = weighted_random; keep_choice = true; behaviours = {
                visit = { context = single_target; run = errand; when = "mood != glum and appeal > 0"; };
                labour = { run = stint; };
                breed = { weight = 0.3; cooldown = 2; on_start = ("spawn: mayfly", "forget: spot", stopBehaviour); }; }; };
            Fight = { behaviours = { swing = { context = single_target; considerations = ({ input = target.is_enemy; }); on_start = ("pushTask: action swing"); }; }; };
        };
        trees = {
            range = { messages = { NOW = ("addValue: mood 0.25 0 1"); }; selector = (
                { name = sulk; if = "mood > 0.8"; cooldown = "1 + random"; timeout = 0.6; on_exit = ("setValue: mood 0.1"); sequence = (
                    { do = "setTarget: home"; }, { task = "movement runTo"; retry = 2; }); },
                { name = perch; while = "count(Player) > 0"; cooldown = 0.7; sequence = (
                    { do = "findNearest: Player"; }, { claim = sit; claim_score = mood; timeout = 1; state = chore; }); },
                { name = idle; utility = (
                    { score = "mood + 0.1"; tree = sortie; },
                    { score = "random / 2"; parallel = ({ task = "action count (2)"; repeat = 2; }, { wait = "random"; }); },
                    { score = 0.3; until = first; parallel = (
                        { sequence = ({ wait_for = HELLO; }, { do = ("remember: pal", "addValue: mood 0.4 0 1"); }); },
                        { wait = 0.5; force = failure; },
                        { do = (pace, "check: (random < 0.1) BORED"); until = BORED; }); }); }); };
            sortie = { ends = yes; random = (
                { weight = 2; state = Loiter; timeout = 0.8; },
                { weight = "mood"; state = duel; timeout = 0.5; on_exit = (sheathe); },
                { reactive = no; selector = ({ condition = "pal.known"; invert = yes; }, { do = "pushState: errand"; }); },
                { until = any; parallel = ({ task = "senses look"; }, { wait = 0.3; }); }); };
        };
        flows = { rounds = { start = Loiter; children = { Loiter = { done = errand; }; errand = {}; }; };
                  Sweep = { start = errand; children = { errand = { default = Loiter; }; Loiter = { default = errand; }; }; }; };
        ladders = { mixed = { rungs = ({ state = Calm; decay_time = 2; }, { state = Wary; threshold = 6; decay_time = 1; decay_fuzz = 0.5; },
            { state = Sweep; threshold = 10; decay_time = 2; }, { state = Hunt; threshold = 18; decay_time = 1; },
            { state = Fight; threshold = 23; decay_time = 2; needs_enemy = true; }); };
            vocal = { like = mixed; rungs = { 1 = { on_rise = (huh, "addValue: world.bustle 1"); on_fall = ("setTarget: alert", "remember: spot"); }; }; };
            wild = { rungs = ({ state = range; }, { state = sortie; threshold = 10; decay_time = 1; on_rise = (huh); }); }; };
        stimuli = { clue = { weight = 9; raise_to = 12; delay = 0.3; once = true; }; };
        curves = { gentle = { type = polynomial; exponent = 0.5; }; };
        vocabulary = { tags = (Busy); blackboard = (pal, spot); relations = (trust); claims = (lean); spawns = (mayfly);
                       world_values = { bustle = 1; }; constants = { glum = 0; }; };
        archetypes = {
            watcher = { ladder = mixed; faction = watch; sight = { range = 6; }; hearing = {}; watched_tags = (Player); values = { mood = 0.5; }; interrupts = { HIT = Down; }; };
            slow_watcher = { like = watcher; think_interval = 0.3; ladder = vocal; };
            stroller = { ai_type = rounds; neighbor_radius = 4; max_neighbors = 3; };
            ranger = { like = watcher; ladder = wild; neighbor_radius = 5; };
            courier = { ai_type = errand; };
            sleeper = { ai_type = doze; faction = watch; hearing = {}; neighbor_radius = 5; };
            player = { tags = (Player); capacities = { sit = 3; }; };
            settler = { ai_type = settle; faction = watch; sight = { range = 5; }; values = { mood = glum; seats = 2; };
                        capacities = { sit = seats; };
                        interrupts = { HIT = { state = Down; priority = 2; senses = false; }; PRODDED = errand; DIED = { state = gone; final = true; }; }; };
        }; })plist");
    return library;
}

/// The crowd's definitions after a designer has been at them: a State, a machine's state and some nodes are gone,
/// and numbers differ.
inline Library edited_crowd_library() {
    Library library = crowd_library();
    library.remove("machines", "nap");
    library.load_text("edits.plist", R"({ mindstack = 1;
        machines = { errand = { GLOBAL = { UPDATE = ("rollD: 3"); ROLL_1 = (endState); HELLO = ("broadcast: HELLO 3"); }; }; };
        brains = { whims = { behaviours = { visit = { context = single_target; claim = lean; run = chore; };
                                            raid = { run = sortie; cooldown = 1; }; }; }; };
        trees = { sortie = { ends = yes; random = (
            { wait = 0.2; }, { state = Loiter; timeout = 0.4; }, { state = rounds; claim = lean; timeout = 1; },
            { parallel = ({ task = "senses listen"; timeout = 1; }, { wait = 0.3; }); }); }; };
        factions = { watch = { enemies = (rivals); }; };
        archetypes = { slow_watcher = { like = watcher; think_interval = 0.5; values = { stamina = 1; }; }; }; })");
    return library;
}

/// What a Meddler does beyond spawning, moving, alerting and messaging agents, and answering for them.
struct Manner {
    /// It sets think intervals and stances, makes agents dormant, and streams them out and in.
    bool reshapes = true;
    /// If given, it now and then reloads the World from one of these.
    std::span<const Library> editions;
    /// A fifth of the agents that it spawns run Trees.
    bool has_trees = true;
};

/// A host that meddles at random. It is plain data, so a copy goes on as the original would.
struct Meddler {
    Random random;
    float side = 0;
    Manner manner;
    std::size_t edition = 0;
    std::vector<std::vector<std::byte>> streamed_out;

    Meddler(World& world, std::uint64_t seed, int agents, Manner chosen = {})
        : random{seed}, side(2 * __builtin_sqrtf(static_cast<float>(agents))), manner(chosen) {
        for (int made = 0; made < agents; ++made) spawn(world);
    }

    Vec3 place() {
        return {static_cast<float>(random.fraction()) * side, static_cast<float>(random.fraction()) * side, 0};
    }
    void spawn(World& world) {
        constexpr std::array kinds{"watcher", "watcher", "watcher", "slow_watcher", "stroller", "courier",
                                   "sleeper", "sleeper", "player",  "settler",      "settler",  "settler"};
        const bool is_ranger = manner.has_trees && random.below(5) == 0;
        const char* const kind = is_ranger ? "ranger" : kinds.at(random.below(kinds.size()));
        world.spawn(kind, {.position = place(), .key = random.next()});
    }

    static void do_nothing() {}

    /// Gives the rows of the tick before, which were left waiting so that a save has some. `between` follows each thing
    /// that it does.
    std::vector<Command> step(World& world, const std::function<void()>& between = do_nothing) {
        const auto drained = world.drain_commands();
        std::vector<Command> rows(drained.begin(), drained.end());
        for (const Command& row : rows)
            if (row.kind == CommandKind::task_start && random.below(2) == 0) world.finish_task(row.task);
        if (!manner.editions.empty() && random.below(6) == 0) {
            edition = random.below(static_cast<std::uint32_t>(manner.editions.size()));
            world.reload_from(manner.editions[edition]);
            between();
        }
        if (manner.reshapes) {
            reshape(world);
            between();
        }
        const std::vector<AgentId> agents = world.agents();
        for (std::size_t left = 1 + agents.size() / 8; left > 0; --left) {
            const auto pick = [&] { return agents[random.below(static_cast<std::uint32_t>(agents.size()))]; };
            const AgentId agent = pick(), other = pick();
            if (world.is_alive(agent) && world.is_alive(other)) meddle(world, agent, other);
            between();
        }
        // Some are never answered, and a third of the answers are "blocked".
        for (const Query& query : world.drain_queries())
            if (random.below(4) != 0)
                world.answer_queries(std::array{query.id}, std::array{random.below(3) == 0 ? 0.0F : 1.0F});
        between();
        world.tick(0.1);
        return rows;
    }

    void reshape(World& world) {
        std::vector<AgentId> some = world.agents();
        std::erase_if(some, [&](AgentId agent) { return random.below(4) != 0 || world.key(agent) == 0; });
        switch (random.below(8)) {
        case 0: world.set_dormant(some, true); break;
        case 1:
        case 2:
        case 3: world.set_dormant(some, false); break;
        case 4: world.set_think_interval(some, random.below(3) == 0 ? 0.3 : 0); break;
        case 5:
            world.set_stance("watch", "rivals", static_cast<Stance>(random.below(3)));
            world.set_world_value("bustle", random.below(9));
            world.shift_origin({static_cast<float>(random.below(3)) - 1, 0, 0});
            break;
        default: stream(world, some);
        }
    }

    void stream(World& world, std::span<const AgentId> leaving) {
        if (streamed_out.size() == 2 || (!streamed_out.empty() && random.below(2) == 0)) {
            world.import_agents(streamed_out.front());
            streamed_out.erase(streamed_out.begin());
        } else if (leaving.size() < world.agent_count()) {
            streamed_out.push_back(world.export_agents(leaving));
            world.remove(leaving);
        }
    }

    void meddle(World& world, AgentId agent, AgentId other) {
        switch (random.below(20)) {
        case 0:
        case 1: return world.set_alert_level(agent, 30 * random.fraction());
        case 2: return world.set_enemy(agent, other);
        case 3: return world.set_enemy(agent, AgentId::none);
        case 4: return world.post(agent, "HIT");
        case 5: return world.send_priority(agent, "NOW", {.subject = other});
        case 6: return world.make_sound(place(), 36);
        case 7: return world.raise_stimulus(agent, "clue", {.subject = other});
        case 8: world.remove(agent); return spawn(world);
        case 9: return world.remember(agent, "spot", other);
        case 10: return world.set_relation(agent, other, "trust", 0.5F);
        case 11: return world.set_stance_towards(agent, other, Stance::enemy);
        case 12: world.claim(agent, other, "sit"); return;
        case 13: return world.release_claims(agent);
        case 14: return world.post(agent, random.below(4) == 0 ? "DIED" : "PRODDED");
        case 15: return world.set_home(agent, place());
        case 16: return world.set_archetype(agent, random.below(2) == 0 ? "settler" : "slow_watcher");
        default: return world.set_position(agent, place());
        }
    }
};
