export module mindstack.agents:words;

import mindstack.std;
import mindstack.core;
import :names;

export namespace mindstack {

/// Names that the library itself gives to things. Linking enters them all in the name table.
namespace words {
inline constexpr Name enter = "enter", think = "think", suspend = "suspend", resume = "resume", exit = "exit";
inline constexpr Name spawn = "spawn", removal = "removal", host = "host", ladder = "ladder", decay = "decay";
inline constexpr Name sight = "sight", sound = "sound", alarm = "alarm", enemy = "enemy", enemy_lost = "enemy lost";
inline constexpr Name alert_changed = "alert_changed", otherwise = "default";
inline constexpr Name seen = "SEEN", lost = "LOST", heard = "HEARD", noticed = "NOTICED", restarted = "RESTARTED";
inline constexpr Name preempted = "preempted", spawned = "SPAWNED", add = "add";
inline constexpr Name truce = "truce", path_known = "PATH_KNOWN";
inline constexpr Name claim_released = "released", claim_outcomes[] = {"granted", "refused", "lost"};
inline constexpr Name claim_messages[] = {"CLAIMED", "CLAIM_REFUSED", "CLAIM_LOST"};
/// A Stance by its number, and then the want of one.
inline constexpr Name personal_stances[] = {"neutral", "friendly", "enemy", "faction"};
inline constexpr Name task_outcomes[] = {"succeeded", "failed", "timed_out", "cancelled"};
inline constexpr Name task_messages[] = {"TASK_SUCCEEDED", "TASK_FAILED", "TASK_TIMED_OUT", "TASK_CANCELLED"};
void add_all(NameTable& names);
} // namespace words

} // namespace mindstack
