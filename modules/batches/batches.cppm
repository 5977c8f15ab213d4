export module mindstack.batches;

import mindstack.core;
import mindstack.agents;
import mindstack.mind;
export import :call;
export import :gathering;
export import :sorting;
