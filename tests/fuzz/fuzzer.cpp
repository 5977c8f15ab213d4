// libFuzzer's way in: `fuzzer --target=NAME CORPUS`. With `--seeds=FOLDER`, it writes sample saves there, and the
// folder's definition files in the other text formats.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <limits>

#include "targets.hpp"

import mindstack.std;
import mindstack.core;
import mindstack.plist;

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace {

using namespace mindstack;
using plist::Value;

const fuzz::Target* target = nullptr;

template <class List>
auto& pick(Random& random, List& list) {
    return list[random.below(static_cast<std::uint32_t>(list.size()))];
}

void write_seeds(const std::string& folder) {
    const auto write = [](const std::string& path, const std::string& bytes) {
        write_file(path, std::as_bytes(std::span(bytes)));
    };
    int number = 0;
    for (const std::string& save : fuzz::sample_saves()) write(cat(folder, "/save/sample-", ++number), save);
    for (const auto& file : std::filesystem::directory_iterator(folder + "/openstep")) {
        try {
            const Value root = plist::read(plist::read_file(file.path()), file.path()).root;
            write(cat(folder, "/xml/", file.path().filename().string()), plist::write(root, plist::Format::xml));
            write(cat(folder, "/json/", file.path().filename().string()), plist::write(root, plist::Format::json));
        } catch (const Error&) {
            // Some are samples of mistakes.
        }
    }
}

/// Inserting or removing bytes nearly always spoils a save, so this overwrites a field's worth in place.
void change_field(Random& random, std::span<char> save) {
    using Double = std::numeric_limits<double>;
    using Float = std::numeric_limits<float>;
    static constexpr std::array doubles{0.0,  -1.0,   1.0,           1e-300,        1e18,
                                        1e39, -1e300, Double::max(), Double::min(), Double::denorm_min()};
    static constexpr std::array floats{0.0F, -1.0F, 2.0F, 1e20F, -1e30F, Float::max(), Float::denorm_min()};
    static constexpr std::array<std::uint8_t, 8> bytes{0, 1, 2, 3, 4, 5, 64, 255};
    const auto place = [&] { return save.data() + random.below(static_cast<std::uint32_t>(save.size() - 7)); };
    const auto put = [&](auto value) { std::memcpy(place(), &value, sizeof value); };
    switch (random.below(6)) {
    case 0: return put(pick(random, doubles));
    case 1: return put(pick(random, floats));
    case 2: return put(std::uint32_t{0} - random.below(3));
    case 3: return void(std::memmove(place(), place(), 8));
    default: return put(pick(random, bytes));
    }
}

void list_values(Value& value, std::vector<Value*>& all) {
    all.push_back(&value);
    for (Value& item : value.items) list_values(item, all);
    for (plist::Entry& entry : value.entries) list_values(entry.value, all);
}

std::string mutated(std::string text) {
    const std::size_t size = text.size();
    text.resize(size + 24);
    text.resize(LLVMFuzzerMutate(text.data(), size, text.size()));
    return text;
}

/// Changes one value, so that the file still parses and the change reaches the linker.
void change_value(Random& random, Value& root) {
    static constexpr std::array numbers{"0",    "-1",    "1",     "2",          "0.5",   "255",
                                        "256",  "65536", "1e9",   "1e-9",       "1e-45", "1e-320",
                                        "3e38", "-3e38", "1e308", "4294967296", "1e30",  ""};
    // Entries of earlier inputs, to graft in.
    static std::array<plist::Entry, 4096> met;
    std::vector<Value*> all;
    list_values(root, all);
    for (int tries = 0; tries < 8; ++tries)
        if (const Value& donor = *pick(random, all); !donor.entries.empty())
            pick(random, met) = pick(random, donor.entries);
    Value& value = *pick(random, all);
    const Value other = *pick(random, all);
    const std::uint32_t choice = random.below(8);
    if (choice == 0) {
        value = other;
    } else if (value.is_dictionary()) {
        if (choice < 4 || value.entries.empty()) return value.entries.push_back(pick(random, met));
        plist::Entry& entry = pick(random, value.entries);
        if (choice == 4) entry.key = mutated(entry.key);
        if (choice == 5) entry.key = other.entries.empty() ? other.text : other.entries.back().key;
        if (choice == 6) value.entries.erase(value.entries.begin() + (&entry - value.entries.data()));
        if (choice == 7) value.entries.push_back({mutated(entry.key), {}, entry.value});
    } else if (value.is_array()) {
        const Value& graft = pick(random, met).value;
        if (choice < 4 && !graft.items.empty()) return value.items.push_back(pick(random, graft.items));
        if (choice < 6 || value.items.empty())
            return value.items.push_back(value.items.empty() ? other : value.items[0]);
        value.items.pop_back();
    } else {
        const std::size_t argument = value.text.rfind(' ') + 1;
        const std::string word = choice < 5              ? pick(random, numbers)
                                 : other.entries.empty() ? other.text
                                                         : other.entries[0].key;
        value = {.text = choice == 7 ? mutated(value.text) : value.text.substr(0, argument) + word};
    }
}

/// Gives nothing if the chosen file does not parse.
std::string change_definitions(Random& random, std::string input) {
    const std::size_t mark = input.rfind('\f', random.below(static_cast<std::uint32_t>(input.size())));
    const std::size_t start = mark == input.npos ? 0 : input.find('\n', mark) + 1;
    const std::size_t length = input.find('\f', start) - start;
    try {
        Value root = plist::read(input.substr(start, length), "input.plist").root;
        change_value(random, root);
        std::string text = plist::write(root, plist::Format::openstep);
        // Indentation would only slow the run.
        text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == '\n' && b == ' '; }),
                   text.end());
        return input.replace(start, length, text);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

extern "C" [[gnu::visibility("default")]] int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
        if (argument.starts_with("--seeds=")) {
            write_seeds(std::string(argument.substr(argument.find('=') + 1)));
            std::exit(0);
        }
        for (const fuzz::Target& known : fuzz::targets)
            if (argument == cat("--target=", known.name)) target = &known;
    }
    if (target != nullptr) return 0;
    std::fputs("fuzzer: give --target=NAME, with a name from tests/fuzz/targets.hpp\n", stderr);
    std::exit(2);
}

extern "C" [[gnu::visibility("default")]] std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size,
                                                                              std::size_t most, unsigned seed) {
    Random random{seed};
    if (size < 16 || size > most || random.below(5) == 0) return LLVMFuzzerMutate(data, size, most);
    if (target->run == fuzz::save) {
        change_field(random, {data, size});
        return size;
    }
    const std::string changed = target->run == fuzz::link ? change_definitions(random, {data, size}) : "";
    if (changed.empty() || changed.size() > most) return LLVMFuzzerMutate(data, size, most);
    return changed.copy(data, most);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) { return target->run({data, size}) ? 0 : -1; }
