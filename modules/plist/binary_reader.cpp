module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

constexpr std::size_t header_bytes = 8, trailer_bytes = 32;

/// The high half of an object's first byte.
enum class Marker { simple, integer, real, date, data, ascii, utf16, array = 10, dictionary = 13, unknown };

std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

/// Apple's bplist00: objects that name each other by their places in a table of offsets.
class BinaryReader {
public:
    BinaryReader(std::string_view bytes, Location file, Faults faults)
        : bytes_(bytes), file_(std::move(file)), tree_(faults) {}

    Value read() {
        if (!bytes_.starts_with("bplist00")) fail(file_, "only version 00 of the binary property list can be read");
        if (bytes_.size() < header_bytes + trailer_bytes) damaged("it is cut short");
        const std::string_view trailer = bytes_.substr(bytes_.size() - trailer_bytes);
        bytes_.remove_suffix(trailer_bytes);
        offset_size_ = big_endian(trailer.substr(6, 1));
        reference_size_ = big_endian(trailer.substr(7, 1));
        if (offset_size_ < 1 || offset_size_ > 8 || reference_size_ < 1 || reference_size_ > 8)
            damaged("it is cut short, or was changed as if it were text");
        table_ = slice(big_endian(trailer.substr(24, 8)), big_endian(trailer.substr(8, 8)), offset_size_);
        const std::uint64_t root = big_endian(trailer.substr(16, 8));
        measure(root, 1);
        read_value(root);
        return tree_.finish();
    }

private:
    struct Object {
        Marker marker;
        unsigned detail; ///< The low half of the first byte.
        std::string_view body;

        bool is_container() const { return marker == Marker::array || marker == Marker::dictionary; }
    };
    /// Of an object with every shared reference copied out. No values yet means that it is being measured.
    struct Size {
        std::size_t values = 0;
        std::size_t bytes = 0;
    };

    [[noreturn]] void damaged(std::string_view reason) const {
        fail(file_, cat("the binary property list is damaged: ", reason));
    }

    std::string_view slice(std::uint64_t start, std::uint64_t count, std::size_t item_size) const {
        if (start < header_bytes || start > bytes_.size() || count > (bytes_.size() - start) / item_size)
            damaged("a part of it lies outside the file");
        return bytes_.substr(start, count * item_size);
    }

    Object object(std::uint64_t index) const {
        if (index >= table_.size() / offset_size_) damaged("it refers to an object that it does not have");
        std::uint64_t at = big_endian(table_.substr(index * offset_size_, offset_size_));
        const auto first = static_cast<unsigned>(big_endian(slice(at++, 1, 1)));
        const auto marker = static_cast<Marker>(first >> 4);
        const unsigned detail = first & 15;
        const auto counted = [&](std::size_t item_size) {
            if (detail < 15) return Object{marker, detail, slice(at, detail, item_size)};
            const std::uint64_t form = big_endian(slice(at, 1, 1));
            if (form < 0x10 || form > 0x13) damaged("a length is not a number");
            const std::string_view count = slice(at + 1, 1U << (form & 3), 1);
            return Object{marker, detail, slice(at + 1 + count.size(), big_endian(count), item_size)};
        };
        switch (marker) {
        case Marker::integer:
        case Marker::real:
        case Marker::date: return {marker, detail, slice(at, 1U << detail, 1)};
        case Marker::data:
        case Marker::ascii: return counted(1);
        case Marker::utf16: return counted(2);
        case Marker::array: return counted(reference_size_);
        case Marker::dictionary: return counted(2 * reference_size_);
        default:
            if (first == 8 || first == 9) return {marker, detail, {}};
            if (tree_.keeps_faults()) return {Marker::unknown, detail, {}};
            fail(file_, cat("the binary property list holds a null, a UID, a set or an unknown object (type 0x",
                            hex_digits(first, 2), "), which cannot be read"));
        }
    }

    std::size_t references(const Object& container) const { return container.body.size() / reference_size_; }
    std::size_t keys(const Object& container) const {
        return container.marker == Marker::dictionary ? references(container) / 2 : 0;
    }
    std::uint64_t reference(const Object& container, std::size_t at) const {
        return big_endian(container.body.substr(at * reference_size_, reference_size_));
    }

    /// Refuses cycles, and sharing that would blow up, before anything is copied.
    Size measure(std::uint64_t index, std::size_t depth) {
        const Object found = object(index);
        if (!found.is_container()) return {1, found.body.size()};
        if (const auto [known, added] = sizes_.try_emplace(index); !added) {
            if (known->second.values == 0) damaged("an array or dictionary contains itself");
            return known->second;
        }
        check_nesting(depth, file_);
        Size size{1, 0};
        for (std::size_t at = 0; at < references(found); ++at) {
            const bool key = at < keys(found);
            const Size part =
                key ? Size{0, key_object(found, at).body.size()} : measure(reference(found, at), depth + 1);
            size = {size.values + part.values, size.bytes + part.bytes};
            check_value_count(std::max(size.values, measured_ += key ? 0 : 1), file_);
            if (size.bytes > max_file_bytes)
                fail(file_,
                     cat("the file's shared values come to more than ", max_file_bytes >> 20,
                         " MiB, which is the limit"),
                     ErrorCode::limit);
        }
        return sizes_[index] = size;
    }

    Object key_object(const Object& dictionary, std::size_t at) const {
        const Object key = object(reference(dictionary, at));
        if (key.marker != Marker::ascii && key.marker != Marker::utf16) damaged("a key is not a string");
        return key;
    }

    std::string string_of(const Object& string) const {
        std::string text(string.marker == Marker::ascii ? string.body : "");
        if (string.marker == Marker::ascii ? !is_utf8(text) : !append_utf16(text, utf16_units(string.body, true)))
            damaged("a string is not valid Unicode");
        return text;
    }

    /// Up to four bytes are unsigned and eight are signed; sixteen serve for what eight cannot hold unsigned.
    std::string integer_of(std::string_view body) const {
        if (body.size() <= 8) return cat(static_cast<std::int64_t>(big_endian(body)));
        if (body.size() > 16 || big_endian(body.substr(0, 8)) != 0) damaged("an integer has more than 64 bits");
        return cat(big_endian(body));
    }

    double real_of(std::string_view body) const {
        if (body.size() == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(big_endian(body)));
        if (body.size() != 8) damaged("a number has neither 32 nor 64 bits");
        return std::bit_cast<double>(big_endian(body));
    }

    void read_value(std::uint64_t index) {
        const Object found = object(index);
        if (found.is_container()) return read_container(found);
        tree_.attempt(file_, [&] { read_scalar(found); });
    }

    void read_scalar(const Object& found) {
        switch (found.marker) {
        case Marker::simple: return tree_.scalar(Kind::boolean, found.detail == 9 ? "true" : "false", file_);
        case Marker::integer: return tree_.scalar(Kind::integer, integer_of(found.body), file_);
        case Marker::real: return tree_.scalar(Kind::real, real_text(real_of(found.body)), file_);
        case Marker::date: return tree_.scalar(Kind::date, date_text(real_of(found.body), file_), file_);
        case Marker::data: return tree_.scalar(Kind::data, std::string(found.body), file_);
        case Marker::ascii:
        case Marker::utf16: return tree_.scalar(Kind::string, string_of(found), file_);
        default: return tree_.scalar(Kind::faulty, {}, file_);
        }
    }

    void read_container(const Object& container) {
        tree_.open(container.marker == Marker::array ? Kind::array : Kind::dictionary, file_);
        const std::size_t first_value = keys(container);
        for (std::size_t at = first_value; at < references(container); ++at) {
            if (first_value > 0) tree_.key(string_of(key_object(container, at - first_value)), file_);
            read_value(reference(container, at));
        }
        tree_.close();
    }

    std::string_view bytes_;
    Location file_;
    std::string_view table_;
    std::size_t offset_size_ = 0;
    std::size_t reference_size_ = 0;
    std::unordered_map<std::uint64_t, Size> sizes_;
    std::size_t measured_ = 0;
    Builder tree_;
};

} // namespace

Value read_binary(std::string_view bytes, const Location& file, Faults faults) {
    return BinaryReader(bytes, file, faults).read();
}

} // namespace mindstack::plist
