export module mindstack.agents;

import mindstack.core;
export import :archetype;
export import :batch;
export import :columns;
export import :fields;
export import :names;
export import :neighborhood;
export import :outbox;
export import :perception;
export import :population;
export import :records;
export import :settings;
export import :words;
