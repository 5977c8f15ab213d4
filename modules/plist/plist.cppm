export module mindstack.plist;

import mindstack.core;
export import :fields;
export import :formats;
export import :value;
