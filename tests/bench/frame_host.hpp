// A game's side of a frame: it carries out its guards' tasks, walks its thieves about, and answers queries.
#pragma once

#include "stage.hpp"

#include <mindstack_debugger.h>

namespace bench {

/// Guards who patrol routes of four points, with a thief for every 200 of them.
class Game {
public:
    enum class Cast { stock, kit };
    /// What has passed between the game and its World.
    struct Tally {
        std::size_t tasks_done = 0, footsteps = 0, sight_queries = 0, sound_queries = 0;
        std::size_t faults = 0; ///< Events, other than that a guard in a din has dropped a sound.
    };

    /// Stock guards are told to think this often. The kit's keep their own interval.
    static constexpr int stock_thinks_a_second = 8;

    Game(Cast cast, std::size_t guards);

    /// The seconds that all the library's calls took in each frame. The game's own work is not among them.
    std::vector<double> play(int frames);
    /// The next frame begins with a sound of that many decibels in the middle of the ground.
    void make_sound(float loudness);

    /// Each frame then begins by serving it.
    void use(mst_debugger* debugger) { debugger_ = debugger; }

    mst_agent guard(std::size_t number) const { return agents_.at(number); }
    const Stage& stage() const { return stage_; }
    const Tally& tally() const { return tally_; }
    double alerted_share() const { return stage_.alerted_share(std::span(agents_).first(guards_)); }
    double nanoflann_seconds_an_agent() {
        return ground_.nanoflann_seconds_an_agent(std::span(places_).first(guards_));
    }

private:
    /// What a guard's legs are doing.
    struct Walk {
        mst_task task = 0;
        mst_vec3 goal{};
        float speed = 0, reach = 0;
    };
    struct Noise {
        mst_vec3 place;
        float loudness;
        mst_agent source;
    };

    void give_routes();
    void move_guards();
    void move_thieves();
    void start_tasks(std::span<const mst_command> rows);
    void work_out_answers();
    void count_faults();
    /// Makes all of a frame's calls, and gives the rows of its tick.
    std::span<const mst_command> call_library();

    Stage stage_;
    Ground ground_;
    std::size_t guards_;
    std::vector<mst_agent> agents_; ///< The guards and then the thieves, as in the next two.
    std::vector<mst_vec3> places_, facings_;
    std::vector<Walk> walks_;
    std::vector<std::vector<mst_task>> finishing_; ///< By frame, in a ring.
    std::vector<Noise> noises_;
    std::span<const mst_query> queries_;
    std::vector<float> answers_;
    std::size_t frame_ = 0;
    Tally tally_;
    mst_debugger* debugger_ = nullptr;
};

} // namespace bench
