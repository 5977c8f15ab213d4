export module mindstack.replay;

import mindstack.core;
export import :format;
export import :recorder;
