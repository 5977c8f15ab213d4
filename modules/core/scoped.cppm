export module mindstack.core:scoped;

import mindstack.std;

export namespace mindstack {

/// Gives a variable another value until the end of the scope.
template <class T>
class [[nodiscard]] Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = before_; }

private:
    T& variable_;
    T before_;
};

} // namespace mindstack
