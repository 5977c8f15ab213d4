// A source file adds a benchmark like this:
//
//     void sorting(bench::Report& report) {
//         const bench::Timings times = bench::race({{sort_ours}, {sort_theirs}});
//         bench::require(ours == theirs, "the two sorts disagree");
//         report.add("sorting_speedup", times.ratio(1, 0), "x", "std::sort's time over ours");
//     }
//     const bench::Registrar registered("sorting", sorting);
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace bench {

struct Figure {
    std::string name; ///< snake_case, and unique among all benchmarks.
    double value;
    std::string unit;
    std::string meaning;
};

class Report {
public:
    /// Fails the benchmark if the name is taken or the value is not finite.
    void add(std::string name, double value, std::string unit, std::string meaning);
    const std::vector<Figure>& figures() const { return figures_; }

private:
    std::vector<Figure> figures_;
};

using Benchmark = void (*)(Report&);

/// Names a benchmark. Define one at namespace scope.
struct Registrar {
    Registrar(const char* name, Benchmark benchmark);
};

enum class Clock {
    thread_cpu, ///< Leaves out the time that other programs take, and that of other threads.
    wall,       ///< For work on several threads.
};

/// Seconds since some fixed moment.
double now(Clock clock = Clock::thread_cpu);
/// The upper median of numbers that are not empty.
double median(std::vector<double> numbers);

struct Contender {
    std::function<void()> run;
    std::function<void()> prepare; ///< Optional: runs before each `run`, and is not timed.
};

/// The time of each round, for contenders in the order that `race` got them.
struct Timings {
    std::vector<std::vector<double>> seconds;

    /// The median time of one run, in nanoseconds for each of its `items`.
    double nanoseconds(std::size_t contender, std::size_t items = 1) const;
    /// The median over the rounds of one's time over the other's, which cancels a drift in the machine's speed.
    double ratio(std::size_t numerator, std::size_t denominator) const;
};

inline constexpr int least_rounds = 5;

/// Runs each contender once to warm it, then times them in turn, for at least `least_rounds` rounds.
Timings race(const std::vector<Contender>& contenders, Clock clock = Clock::thread_cpu, int rounds = least_rounds);

/// Fails the benchmark unless the condition holds. Use it to check that the contenders gave the same answers.
void require(bool condition, const std::string& failure);

/// Keeps the optimiser from dropping the work that made `result`.
template <class T>
void keep(const T& result) {
    asm volatile("" : : "r"(&result) : "memory");
}

} // namespace bench
