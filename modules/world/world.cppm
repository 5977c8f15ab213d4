export module mindstack.world;

import mindstack.core;
import mindstack.plist;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.flow;
import mindstack.machine;
import mindstack.brain;
import mindstack.senses;
import mindstack.library;
export import :api;
export import :recorder;
export import :recorder_format;
export import :simulation;
