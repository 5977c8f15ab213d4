export module mindstack.tree;

import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;
export import :definition;
export import :guards;
export import :kind;
export import :layout;
export import :pass;
export import :refit;
export import :state;
