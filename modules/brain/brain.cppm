export module mindstack.brain;

export import mindstack.scores;
export import :computed;
export import :definition;
export import :inputs;
export import :kind;
export import :options;
export import :scorer;
export import :scoring;
export import :state;
