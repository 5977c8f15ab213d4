export module mindstack.replay;

import mindstack.core;
export import :backdrop;
export import :encoder;
export import :format;
export import :node_records;
export import :recorder;
export import :reel;
export import :scribe;
