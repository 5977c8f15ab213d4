export module mindstack.library;

import mindstack.core;
import mindstack.plist;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.code;
import mindstack.flow;
import mindstack.machine;
import mindstack.brain;
export import :catalog;
export import :definitions;
export import :files;
export import :history;
export import :kinds;
export import :kits;
export import :paths;
export import :sections;

// Those who look for a machine among files or among `Definitions::names` need this.
export namespace mindstack {
using mindstack::machine_names;
}
