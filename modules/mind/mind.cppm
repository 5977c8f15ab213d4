export module mindstack.mind;

import mindstack.core;
import mindstack.space;
import mindstack.agents;
export import mindstack.chunks;
export import :alert;
export import :blueprint;
export import :claims;
export import :inbox;
export import :incidents;
export import :instruction;
export import :own_data;
export import :stack;
export import :state;
export import :storage;
export import :tasks;
export import :thinker;
export import :ties;
