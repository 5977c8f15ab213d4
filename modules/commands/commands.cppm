export module mindstack.commands;

import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
export import :builtin;
export import :compiler;
export import :effects;
export import :instruction;
export import :kind;
export import :linker;
export import :outline;
export import :vocabulary;
