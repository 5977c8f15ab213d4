// This must fail to compile, since the record has a field that its list leaves out.
import mindstack.std;
import mindstack.agents;

struct Hunger {
    float level = 0;
    double last_meal = 0;
};

template <class Fields>
constexpr void transfer(Fields& fields, Hunger& hunger) {
    fields.field("hunger", hunger.level);
}

void save(mindstack::FieldWriter& fields) { fields.record(Hunger{}); }
