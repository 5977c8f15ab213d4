export module mindstack.mind;

import mindstack.core;
import mindstack.space;
import mindstack.agents;
export import :blueprint;
export import :runtime;
export import :state;
export import :thinker;
