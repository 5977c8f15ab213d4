export module mindstack.world;

import mindstack.core;
import mindstack.plist;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.machine;
import mindstack.brain;
import mindstack.senses;
export import :api;
export import :catalog;
export import :history;
export import :library;
export import :recorder;
export import :recorder_format;
export import :simulation;
