export module mindstack.machine;

import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;
export import :definition;
export import :state;
