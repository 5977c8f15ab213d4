#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <map>
#include <span>
#include <stdexcept>

namespace bench {
namespace {

std::map<std::string, Benchmark>& registry() {
    static std::map<std::string, Benchmark> benchmarks;
    return benchmarks;
}

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Options {
    std::vector<std::string> names;
    std::string json_file;
    bool help = false;
};

std::string usage() {
    std::string text = "usage: bench [NAME...] [--json FILE]\nWith no NAME, runs them all:";
    for (const auto& [name, benchmark] : registry()) text += " " + name;
    return text;
}

Options parse(std::span<char*> arguments) {
    Options options;
    for (std::size_t at = 1; at < arguments.size(); ++at) {
        const std::string argument = arguments[at];
        if (argument == "--help" || argument == "-h") {
            options.help = true;
        } else if (argument == "--json") {
            ++at;
            if (at == arguments.size() || *arguments[at] == '\0') throw UsageError("--json needs a file name");
            options.json_file = arguments[at];
        } else if (!registry().contains(argument)) {
            throw UsageError("no benchmark is called '" + argument + "'");
        } else if (std::ranges::count(options.names, argument) == 0) {
            options.names.push_back(argument);
        }
    }
    if (options.names.empty())
        for (const auto& [name, benchmark] : registry()) options.names.push_back(name);
    return options;
}

void print_table(const std::string& title, std::span<const Figure> figures) {
    int name_width = 0, unit_width = 0;
    for (const Figure& figure : figures) {
        name_width = std::max(name_width, static_cast<int>(figure.name.size()));
        unit_width = std::max(unit_width, static_cast<int>(figure.unit.size()));
    }
    std::printf("%s\n", title.c_str());
    for (const Figure& figure : figures)
        std::printf("  %-*s %10.*f %-*s  %s\n", name_width, figure.name.c_str(), std::abs(figure.value) < 100 ? 2 : 0,
                    figure.value, unit_width, figure.unit.c_str(), figure.meaning.c_str());
    std::fflush(stdout);
}

void write_json(const std::string& path, std::span<const Figure> figures) {
    std::ofstream file(path);
    file << '{';
    for (const Figure& figure : figures)
        file << (&figure == figures.data() ? "" : ",") << "\n  \"" << figure.name << "\": " << figure.value;
    file << "\n}\n" << std::flush;
    require(file.good(), "cannot write " + path);
}

void run(const Options& options) {
#ifndef __OPTIMIZE__
    std::fputs("bench: this build is not optimised, so its figures mislead; use the release preset\n", stderr);
#endif
    Report report;
    for (const std::string& name : options.names) {
        const std::size_t earlier = report.figures().size();
        registry().at(name)(report);
        print_table(name, std::span(report.figures()).subspan(earlier));
    }
    if (!options.json_file.empty()) write_json(options.json_file, report.figures());
}

} // namespace

void Report::add(std::string name, double value, std::string unit, std::string meaning) {
    require(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
            "the figure '" + name + "' needs a snake_case name");
    require(std::ranges::count(figures_, name, &Figure::name) == 0, "two figures are called " + name);
    require(std::isfinite(value), name + " is not finite");
    figures_.push_back({std::move(name), value, std::move(unit), std::move(meaning)});
}

Registrar::Registrar(const char* name, Benchmark benchmark) {
    require(registry().emplace(name, benchmark).second, std::string("two benchmarks are called ") + name);
}

double now(Clock clock) {
    timespec time{};
    clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double median(std::vector<double> numbers) {
    std::ranges::sort(numbers);
    return numbers.at(numbers.size() / 2);
}

double Timings::nanoseconds(std::size_t contender, std::size_t items) const {
    return median(seconds.at(contender)) * 1e9 / static_cast<double>(items);
}

double Timings::ratio(std::size_t numerator, std::size_t denominator) const {
    std::vector<double> ratios = seconds.at(numerator);
    for (std::size_t round = 0; round < ratios.size(); ++round) ratios[round] /= seconds.at(denominator)[round];
    return median(ratios);
}

Timings race(const std::vector<Contender>& contenders, Clock clock, int rounds) {
    Timings timings{std::vector<std::vector<double>>(contenders.size())};
    for (int round = 0; round <= std::max(rounds, least_rounds); ++round) {
        for (std::size_t at = 0; at < contenders.size(); ++at) {
            if (contenders[at].prepare) contenders[at].prepare();
            const double start = now(clock);
            contenders[at].run();
            const double taken = now(clock) - start;
            if (round > 0) timings.seconds[at].push_back(taken);
        }
    }
    return timings;
}

void require(bool condition, const std::string& failure) {
    if (!condition) throw std::runtime_error(failure);
}

} // namespace bench

int main(int count, char** arguments) {
    try {
        const bench::Options options = bench::parse({arguments, static_cast<std::size_t>(count)});
        if (options.help)
            std::puts(bench::usage().c_str());
        else
            bench::run(options);
        return 0;
    } catch (const bench::UsageError& error) {
        std::fprintf(stderr, "bench: %s\n%s\n", error.what(), bench::usage().c_str());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
