export module mindstack.mind;

import mindstack.core;
import mindstack.plist;
import mindstack.space;
import mindstack.agents;
export import :blueprint;
export import :linker;
export import :runtime;
export import :state;
export import :thinker;
