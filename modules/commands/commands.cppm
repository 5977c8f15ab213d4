export module mindstack.commands;

import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
export import :compiler;
export import :instruction;
export import :linker;
