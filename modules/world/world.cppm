export module mindstack.world;

import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.machine;
import mindstack.brain;
import mindstack.senses;
import mindstack.library;
import mindstack.simulation;
import mindstack.persist;
import mindstack.inspect;
export import :facade;
export import :gate;
export import :listing;
