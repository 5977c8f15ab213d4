// Only States switch States and hand out Tasks. This compiles for a State's context, and must not for any other.
#include <optional>
import mindstack;

void change_states_and_tasks(mindstack::CONTEXT& ctx) {
    ctx.push_state("A");
    ctx.switch_state("A");
    ctx.end_state();
    ctx.push_task("action", "a");
    ctx.queue_task("action", "a");
    ctx.switch_task("action", "a");
    ctx.clear_tasks("action");
}
