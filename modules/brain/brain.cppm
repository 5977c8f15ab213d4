export module mindstack.brain;

export import :computed;
export import :curve;
export import :definition;
export import :inputs;
export import :kind;
export import :options;
export import :scorer;
export import :scoring;
export import :state;
