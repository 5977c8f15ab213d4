#include <optional>
#include <string>
#include <vector>
import mindstack;
import mindstack.debugger;

using namespace mindstack;

class Wake final : public State {
public:
    void think(StateContext& ctx) override { ctx.switch_state("awake.xml"); }
};

int main() {
    Library library;
    StateRegistrar<Wake>(library, "Wake");
    library.load_text("awake.xml", "<plist><dict><key>GLOBAL</key><dict/></dict></plist>");
    World world(library);
    const AgentId agent = world.spawn("Wake");
    Debugger debugger;
    if (!debugger.address().starts_with("http://127.0.0.1:")) return 1;
    if (debugger.serve(world)) world.tick(1);
    return world.stack(agent).back().name == "awake.xml" ? 0 : 1;
}
