export module mindstack.core;

export import :archive;
export import :diagnostics;
export import :error;
export import :ids;
export import :jobs;
export import :maths;
export import :pool;
export import :scoped;
export import :suggestions;
export import :text;
export import :field_count;
