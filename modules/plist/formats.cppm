export module mindstack.plist:formats;

import mindstack.std;
import mindstack.core;
import :value;

export namespace mindstack::plist {

enum class Format { openstep, xml, json, binary };

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;
/// Arrays and dictionaries within each other.
inline constexpr std::size_t max_nesting = 256;
/// In one file. A value that a binary plist shares counts each time it is used.
inline constexpr std::size_t max_values = 1'000'000;

/// What becomes of a malformed value in a sound structure, such as `<real>1,5</real>` or JSON's null. Keep them in a
/// file whose other keys are somebody else's.
enum class Faults { refused, kept };

/// A warning that is kept, to be given later.
struct Remark {
    Location where;
    std::string message;
};

struct Document {
    Value root;
    Format format = Format::openstep;
    /// A warning for each form that we read as its author meant, but that GNUstep, and so Oolite, would refuse
    /// or would read otherwise.
    std::vector<Diagnostic> leniencies;
    /// Where the last entry of a dictionary lacks its ';'. GNUstep reads that with a complaint, and Apple's refuses it.
    std::vector<Location> missing_semicolons;
    /// What may not have been read as its author meant.
    std::vector<Remark> remarks;
};

/// Reads any of the four formats, told apart by content. `name` is for messages, and its suffix settles only what
/// is both JSON and OpenStep. Throws a located Error: `limit` past one of the limits above, else `definition`.
Document read(std::string_view bytes, const std::string& name, Faults faults = Faults::refused);

/// For text that is no file, and so has no other format or encoding.
Value read_json_only(std::string_view bytes, const std::string& name);

/// Whether a file starts as a dictionary does in one of the formats, whatever mistakes follow.
bool opens_dictionary(std::string_view bytes);

/// Any text file as UTF-8 with LF line ends, from the encodings that `read` knows. Throws a located Error for UTF-32
/// and for broken UTF-16.
std::string decode(std::string_view bytes, const std::string& name);

/// One of the three text formats, as UTF-8. Throws a located Error for a value that the format cannot hold.
/// OpenStep gets numbers, booleans and dates as strings; JSON gets dates as strings.
std::string write(const Value& value, Format format);

/// The bytes of a file, by its UTF-8 path. Throws an Error if it cannot be read or is longer than `limit`.
std::string read_file(const std::string& path, std::size_t limit = max_file_bytes);

} // namespace mindstack::plist
