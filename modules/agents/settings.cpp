module mindstack.agents;

import mindstack.std;

namespace mindstack {

void check_settings(const Settings& settings) {
    if (settings.rules > Rules::oolite || settings.up > Axis::z)
        refuse_argument("the rules or the up axis is not one of those listed");
    if (!(settings.units_per_metre >= 1e-6F && settings.units_per_metre <= 1e6F))
        refuse_argument("units_per_metre must be from 1e-6 to 1e6");
    if (!(settings.update_interval >= 0 && settings.update_interval <= 1e30))
        refuse_argument("update_interval must be a finite number of seconds, at least 0");
    if (settings.step_budget < 1 || settings.step_budget > 1000000000)
        refuse_argument("step_budget must be from 1 to 1,000,000,000");
    if (settings.max_commands < 1 || settings.max_events < 1)
        refuse_argument("max_commands and max_events must be at least 1");
}

Vec3 up_vector(Axis up) { return up == Axis::x ? Vec3{1, 0, 0} : up == Axis::y ? Vec3{0, 1, 0} : Vec3{0, 0, 1}; }

Vec3 heading(Axis up, double degrees) {
    const Vec3 ahead = up == Axis::x ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
    if (degrees == 0) return ahead;
    return ahead * static_cast<float>(cos_degrees(degrees)) +
           cross(up_vector(up), ahead) * static_cast<float>(sin_degrees(degrees));
}

} // namespace mindstack
