module mindstack.agents;

import mindstack.std;

namespace mindstack {

void words::add_all(NameTable& names) {
    for (const Name word :
         {enter, think, suspend, resume,     exit,          spawn,     removal, host, ladder, decay,   sight,
          sound, alarm, enemy,   enemy_lost, alert_changed, otherwise, seen,    lost, heard,  noticed, restarted})
        names.add(word);
    for (const Name word : {preempted, spawned, add, claim_released, truce, path_known}) names.add(word);
    for (const Name word : claim_outcomes) names.add(word);
    for (const Name word : claim_messages) names.add(word);
    for (const Name word : personal_stances) names.add(word);
    for (const Name word : task_outcomes) names.add(word);
    for (const Name word : task_messages) names.add(word);
    for (const Name word : event_kind_words) names.add(word);
}

} // namespace mindstack
