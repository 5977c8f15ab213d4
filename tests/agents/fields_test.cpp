#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

import mindstack.core;
import mindstack.agents;

using namespace mindstack;

namespace {

/// A record that gained its last field in the present version.
struct Hunger {
    float level = 0;
    std::optional<Vec3> larder;
    bool is_cached : 1 = false;
    double last_meal = -1;
};

template <class Fields>
constexpr void transfer(Fields& fields, Hunger& hunger) {
    fields.field("hunger", hunger.level);
    fields.optional("larder", hunger.larder);
    fields.not_saved(hunger.is_cached);
    if (fields.version() >= save_version) fields.time("last meal", hunger.last_meal);
}

struct Written {
    NameTable names;
    Schema schema{names};
    FieldWriter writer{names, schema, FieldWriter::Purpose::save};

    FieldReader reader(std::uint32_t version, double time_shift = 0) {
        FieldReader fields(Reader(writer.out().bytes()), version);
        fields.read_into(names, names, schema, time_shift);
        return fields;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(fields_of_a_save, Written)

BOOST_AUTO_TEST_CASE(are_counted_whatever_their_types) {
    BOOST_TEST(field_count<Hunger> == 4U);
    BOOST_TEST(field_count<Message> == 2U);
    BOOST_TEST(field_count<Event> == 9U);
}

BOOST_AUTO_TEST_CASE(come_back_with_their_times_on_the_new_clock) {
    writer.record(Hunger{.level = 3, .larder = Vec3{1, 2, 3}, .is_cached = true, .last_meal = 5});
    Hunger read;
    reader(save_version, 100).record(read);
    BOOST_TEST(read.level == 3);
    BOOST_TEST((read.larder == Vec3{1, 2, 3}));
    BOOST_TEST(!read.is_cached);
    BOOST_TEST(read.last_meal == 105);
}

BOOST_AUTO_TEST_CASE(keep_their_defaults_if_the_save_is_older_even_inside_a_states_record) {
    const std::size_t record = writer.out().begin_record();
    writer.out().write(3.0F, false);
    writer.out().end_record(record);
    writer.field("what follows", std::uint32_t{7});
    FieldReader fields = reader(save_version - 1);
    Hunger read;
    {
        const auto inside = fields.inside(fields.in().read_record());
        fields.record(read);
    }
    BOOST_TEST(read.level == 3);
    BOOST_TEST(read.last_meal == -1);
    BOOST_TEST(fields.next<std::uint32_t>() == 7U);
}

BOOST_AUTO_TEST_SUITE_END()
