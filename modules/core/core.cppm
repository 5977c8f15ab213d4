export module mindstack.core;

export import :archive;
export import :deep_const;
export import :diagnostics;
export import :error;
export import :field_count;
export import :ids;
export import :jobs;
export import :maths;
export import :object_pool;
export import :pool;
export import :scoped;
export import :stopwatch;
export import :suggestions;
export import :text;
