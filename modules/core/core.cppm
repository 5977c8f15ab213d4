export module mindstack.core;

export import :archive;
export import :diagnostics;
export import :ids;
export import :jobs;
export import :maths;
export import :pool;
export import :scoped;
