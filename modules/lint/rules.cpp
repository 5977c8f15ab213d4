module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The table of rules. A new Rule needs a row with all four texts of a LintRule: its name, a summary, a description of
// what it finds and why that matters, and help on how to mend it. SARIF and editors show them.
namespace mindstack {
namespace {

using linting::Rule;

constexpr std::pair<Rule, LintRule> rows[] = {
    {Rule::unreadable,
     {"unreadable", "A file or an archive cannot be read, or is past a limit.",
      "The file could not be opened, is damaged or encrypted, or is too large, so nothing in it was checked.",
      "Check the path and its permissions, pack the archive again, or split the file."}},
    {Rule::syntax,
     {"syntax", "A file is not a well-formed property list.",
      "The file does not parse as OpenStep, JSON, XML or a binary property list. Reading stops at the first mistake.",
      "Mend the place that is shown, and lint again. A command with a space in it needs double quotes."}},
    {Rule::not_portable,
     {"not-portable", "Mindstack reads this form, but Oolite refuses it or reads it otherwise.",
      "Oolite reads files with GNUstep's or Apple's parser, and finds them by their exact paths in an expansion. This "
      "file is written, encoded or placed in a way that one of them does not take.",
      "Save the file as UTF-8 without a byte order mark, end every entry with ';', and keep AIs in the folder 'AIs'."}},
    {Rule::bad_definition,
     {"bad-definition", "A definition has a wrong key, type, number or name.",
      "Loading or linking the file, or reading its scene, would report this too.",
      "Use the key or the name that the message suggests, or a number in the range that it gives."}},
    {Rule::duplicate_key,
     {"duplicate-key", "A dictionary has a key twice, so the first value is lost.",
      "Of two entries with one key only the last counts, so a state or a handler can vanish without a word.",
      "Merge the two entries, or rename one."}},
    {Rule::duplicate_definition,
     {"duplicate-definition", "Two files define one name.",
      "One load cannot hold two definitions of a name. Two machines whose files differ only by suffix also clash.",
      "Rename or remove one. If the files are never loaded together, lint them apart."}},
    {Rule::unknown_command,
     {"unknown-command", "A command is neither a built-in nor the host's.",
      "The command is malformed, is not in the vocabulary, or belongs to another kind of State, so it cannot run.",
      "Mend its spelling and its colon, or add it to the vocabulary's 'commands'."}},
    {Rule::bad_argument,
     {"bad-argument", "A command's argument is missing, extra or malformed.",
      "The command cannot run as it is written, or a part of its argument would not mean what it seems to.",
      "Write the command in the form that the message shows."}},
    {Rule::missing_state,
     {"missing-state", "A state that is named does not exist.",
      "A command, rung, child, job or archetype names a state or a State that nothing defines, or a machine lacks "
      "GLOBAL. After 'setAITo:', 'setStateTo:' names a state of the new machine.",
      "Mend the name, or define the state. List a State that the host registers in the vocabulary's 'lint.states'."}},
    {Rule::missing_machine,
     {"missing-machine", "A machine that is named does not exist.",
      "No file or definition has that name. Letter case counts, and in an expansion so does the path below 'AIs'.",
      "Mend the name, or give lint the machine's folder with --path."}},
    {Rule::unreachable_state,
     {"unreachable-state", "Nothing leads to a state, or to a child of a Flow.",
      "No chain of transitions from the start gets there, so either it is left over or a transition is missing.",
      "Add the transition, or remove the state. If the host enters it, name it with --allow."}},
    {Rule::dead_handler,
     {"dead-handler", "Nothing sends a handler's message, or gives a Flow row's outcome.",
      "The handler can never run: its message is misspelt or never sent, or its state is left as soon as it is "
      "entered. GLOBAL is an ordinary state, whose handlers do not apply in the others.",
      "Mend the message's name, or move the handler to the states that wait for it. If the host sends the message, add "
      "it to the vocabulary's 'messages'."}},
    {Rule::enter_cycle,
     {"enter-cycle", "ENTER or EXIT handlers run each other without end.",
      "A change of state runs EXIT and ENTER at once, so these handlers nest until the limit makes it a fault.",
      "Move one of the changes to UPDATE, and keep 'setStateTo:' out of EXIT."}},
    {Rule::never_pops,
     {"never-pops", "A pushed machine can never return.",
      "'setAITo:' suspends the active machine until the other runs 'exitAI', and this one has none.",
      "Add 'exitAI' to the pushed machine, or use 'switchAITo:'."}},
    {Rule::never_wins,
     {"never-wins", "A Brain can never choose a behaviour.",
      "The behaviour's best score is 0, or is below the worst score of another that is always on offer.",
      "Raise its weight, or give its rival a condition. 'weight = 0' switches a behaviour off without a finding."}},
    {Rule::unhandled_outcome,
     {"unhandled-outcome", "A Flow has no row for an outcome of its child, or nothing handles a state's timeout.",
      "An outcome without a row ends the whole Flow, and a timeout without a handler changes nothing.",
      "Add a row for the outcome or for 'default', or a handler for the timeout's message."}},
    {Rule::missing_handler,
     {"missing-handler", "A state lacks ENTER, UPDATE or EXIT (only when strict).",
      "Every handler is optional, but Oolite's wiki calls these three required.",
      "Add the handlers, with empty lists if there is nothing to do."}},
    {Rule::never_true,
     {"never-true", "No inputs can make a condition true.",
      "The condition contradicts itself, or asks an input for a number outside its range.",
      "Check its comparisons. A range that wraps round, such as the hours of the night, needs 'or'."}},
    {Rule::unhandled_refusal,
     {"unhandled-refusal", "No handler hears that a claim was refused.",
      "Another agent may get the claim, and then this State goes on as if it had it, or waits for ever.",
      "Add a handler for CLAIM_REFUSED."}},
    {Rule::unwritten_entry,
     {"unwritten-entry", "A blackboard entry is read, but nothing writes it.",
      "No command and no script that lint has seen writes the entry, so it is always empty.",
      "Add 'remember:' or 'rememberPlace:'. If the host writes it, name it with --allow."}},
    {Rule::unmatched_name,
     {"unmatched-name", "A tag, faction, value, message or the like matches none elsewhere.",
      "Such a name comes into being where it is written, so a misspelt one is no error: it only never matches. This "
      "one is a letter away from another, or is missing from the list that the vocabulary keeps.",
      "Mend the spelling. If the name is right, declare it in the vocabulary or name it with --allow."}},
    {Rule::no_neighbors,
     {"no-neighbors", "An archetype looks among its neighbors, but has none.",
      "Behaviours with a target, 'findNearest:' and 'count' see only neighbors. Without 'neighbor_radius' or 'sight', "
      "an agent has none but the landmarks.",
      "Give the archetype a 'neighbor_radius', or give what it looks for the tag Landmark."}},
    {Rule::stale_task,
     {"stale-task", "A state takes the end of an earlier state's task for that of its own.",
      "A task goes on when its state is left. If a later state starts a task too, and one handler hears both end, the "
      "earlier one sets it off too soon.",
      "Give the earlier state 'SETTINGS = { own_tasks = true; }', or start the later task with 'switchTask:'."}},
    {Rule::unhandled_reply,
     {"unhandled-reply", "A state has no handler for a reply, and no other way on.",
      "A command may answer with a message that the state does not handle, and nothing else then moves the agent on.",
      "Add a handler for that reply, or give the state a timeout."}},
    {Rule::unhandled_failure,
     {"unhandled-failure", "A state waits for a task whose failure nobody handles.",
      "The task may fail or time out, and then its success never comes.",
      "Add a handler for TASK_FAILED, in the state, a parent or a supervisor."}},
    {Rule::idle_after_return,
     {"idle-after-return", "A state does nothing after a pushed machine returns to it.",
      "A return does not run ENTER again, so what the state had begun is not taken up.",
      "Add a handler for RESTARTED that enters the state again."}},
    {Rule::push_cycle,
     {"push-cycle", "Machines only push each other.",
      "Each round suspends one more machine, until the stack is full and the push is a fault.",
      "Return with 'exitAI', or use 'switchAITo:'."}},
    {Rule::instant_cycle,
     {"instant-cycle", "Handlers can run each other at once, without end.",
      "Changes of state, and replies that come at once, can nest until the limit makes it a fault.",
      "Move one step of the cycle to UPDATE."}},
    {Rule::sibling_handler,
     {"sibling-handler", "A state lacks a handler that its siblings all have (only when strict).",
      "A message that comes in this state is dropped, though the states around it all react to it.",
      "Add the handler. An empty one says that the message is ignored on purpose."}},
    {Rule::ignored_event,
     {"ignored-event", "An important event is ignored (only when strict).",
      "The host may send this message at any time, and here nothing handles it.",
      "Add a handler. An empty one says that the event is ignored on purpose."}},
    {Rule::search_limit,
     {"search-limit", "The search for stuck agents met its bound.",
      "Some situations were not looked at, so an agent may get stuck in a place that is not reported.",
      "Split the machine, or lint fewer files at a time."}},
};

constexpr std::size_t shared_count = std::span(rows).size(), kinds_count = [] {
    std::size_t sum = 0;
    for (const KindDescriptor& kind : state_kinds) sum += kind.rules.size();
    return sum;
}();

constexpr auto rules = [] {
    std::array<LintRule, shared_count + kinds_count> by_number;
    for (const auto& [rule, described] : rows) by_number.at(static_cast<std::size_t>(rule)) = described;
    std::size_t next = shared_count;
    for (const KindDescriptor& kind : state_kinds)
        for (const auto& [name, summary, description, help] : kind.rules)
            by_number.at(next++) = {name, summary, description, help};
    return by_number;
}();

static_assert(rules.size() <= std::numeric_limits<linting::RuleSet>::digits, "A RuleSet has a bit for each rule.");
static_assert(shared_count == static_cast<std::size_t>(Rule::count) &&
                  std::ranges::count(rules, std::string_view(), &LintRule::help) == 0,
              "Each Rule needs one row, with a name, a summary, a description and help.");

} // namespace

std::span<const LintRule> lint_rules() { return rules; }

std::optional<Rule> linting::rule_named(std::string_view name) {
    const auto found = std::ranges::find(rules, name, &LintRule::name);
    return found == rules.end() ? std::nullopt : std::optional(static_cast<Rule>(found - rules.begin()));
}

} // namespace mindstack
