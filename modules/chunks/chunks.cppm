export module mindstack.chunks;

import mindstack.core;
import mindstack.agents;
export import :bearings;
export import :chunk;
export import :frames;
export import :nodes;
export import :objects;
export import :schedule;
export import :slot_lists;
export import :ties;
