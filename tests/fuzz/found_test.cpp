#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "targets.hpp"

BOOST_AUTO_TEST_CASE(the_inputs_that_once_failed_pass) {
    namespace fs = std::filesystem;
    std::size_t replayed = 0;
    for (const fuzz::Target& target : fuzz::targets) {
        const fs::path folder = fs::path(MINDSTACK_SOURCE_DIR "/tests/fuzz/found") / target.name;
        if (!fs::exists(folder)) continue;
        for (const fs::path& path : fs::directory_iterator(folder)) {
            std::ifstream file(path, std::ios::binary);
            const std::string input(std::istreambuf_iterator<char>(file), {});
            try {
                target.run(input);
            } catch (const std::exception& fault) {
                BOOST_ERROR(path << ": " << fault.what());
            }
            ++replayed;
        }
    }
    BOOST_TEST(replayed > 0U);
}
