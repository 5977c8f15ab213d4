export module mindstack.core:deep_const;

import mindstack.std;

export namespace mindstack {

/// A `unique_ptr` whose object is const wherever the pointer is.
template <class T>
class DeepConst {
public:
    explicit DeepConst(std::unique_ptr<T> object) : object_(std::move(object)) {}

    T& operator*() { return *object_; }
    const T& operator*() const { return *object_; }
    T* operator->() { return object_.get(); }
    const T* operator->() const { return object_.get(); }

private:
    std::unique_ptr<T> object_;
};

} // namespace mindstack
