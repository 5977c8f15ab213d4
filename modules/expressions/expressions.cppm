export module mindstack.expressions;

import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
export import :evaluation;
export import :expression;
export import :inputs;
export import :landmarks;
