module mindstack.plist:reading;

import mindstack.std;
import mindstack.core;
import :formats;
import :value;

// What the readers and writers share. None of it is exported.
namespace mindstack::plist {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t\n\r\v\f\b";
constexpr std::string_view decimal_comma_advice = "write decimals with a point, as in 1.5, and no other separator";
constexpr std::string_view curly_quote_advice = "a curly quote cannot open or close a string; use the straight \"";
constexpr std::string_view unclosed_comment = "this comment is never closed; end it with '*/'";
constexpr std::string_view hash_comment = "'#' does not start a comment; use '//'";

[[noreturn]] void fail(const Location& where, std::string message, ErrorCode code = ErrorCode::definition);
/// Throw an Error (`limit`) past `max_nesting` and `max_values`.
void check_nesting(std::size_t depth, const Location& where);
void check_value_count(std::size_t count, const Location& where);

// Characters and scalars (scalars.cpp).

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }
constexpr bool is_control(char letter) { return static_cast<unsigned char>(letter) < ' '; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }

std::string_view trimmed(std::string_view text);
/// The user's text for a message: in quotes, on one line and cut short.
std::string quoted_briefly(std::string_view text);
std::string hex_digits(std::uint32_t number, std::size_t count);
void append_utf8(std::string& text, char32_t code);
/// Appends UTF-16 as UTF-8. At half a surrogate pair it stops, and gives false.
bool append_utf16(std::string& text, std::u16string_view units);
std::u16string utf16_units(std::string_view bytes, bool big_endian);
/// Removes up to `most` digits from the front of `text`, and gives their value.
std::uint32_t take_digits(std::string_view& text, std::size_t most, int base);
/// A number, boolean or date in the spelling that the tree keeps, which JSON and XML both take; or fails at `where`.
std::string normal_text(Kind kind, std::string_view text, const Location& where);
std::string real_text(double number);
/// ISO 8601 in UTC, from seconds since 2001 began. Fails outside the years 1 to 9999.
std::string date_text(double seconds, const Location& where);
std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text, const Location& where);

// Decoded text (text.cpp).

/// With `all_windows_1252`, even bytes that would be valid UTF-8 count as stray.
enum class StrayBytes { replaced, windows_1252, all_windows_1252 };
constexpr std::string_view replacement_character = "\xef\xbf\xbd";

/// A text file as UTF-8 with LF line ends. Offsets count its bytes.
class Text {
public:
    /// `strays` says what becomes of bytes that are not UTF-8.
    Text(std::string_view bytes, const std::string& name, StrayBytes strays);

    inline std::string_view all() const { return source_->text; }
    inline bool had_stray_bytes() const { return had_stray_bytes_; }
    bool was_lone_cr(std::size_t offset) const;
    /// Takes time in step with the distance from the last call's offset; going back starts again from the top.
    Location at(std::size_t offset);
    /// The column at which the text starts, on the line of the last `at`.
    std::uint32_t margin() const;
    /// Names a character that is out of place, with the cause and the fix if it is a well-known one; else nothing.
    std::string explain_character(std::size_t offset) const;
    /// The word or character at an offset, for "expected X, not Y".
    std::string describe_token(std::size_t offset) const;
    /// Whether the character at an offset is a comma between two digits.
    bool is_decimal_comma(std::size_t offset) const;
    /// Notes a form that GNUstep refuses.
    void tolerate(const Location& where, std::string_view form, std::string_view fix);

    std::vector<Diagnostic> leniencies;
    std::vector<Location> missing_semicolons;

private:
    void append(std::string_view utf8);

    std::shared_ptr<Source> source_;
    std::vector<std::uint32_t> lone_crs_;
    bool had_stray_bytes_ = false;
    std::size_t offset_ = 0;
    std::size_t line_start_ = 0;
    std::uint32_t line_ = 1;
    std::uint32_t column_ = 1;
};

/// The offset just past the `//` or `/* */` comment at `at`; `at` if there is none; `nowhere` if it is never closed.
std::size_t comment_end(std::string_view text, std::size_t at);
/// The offset just past the string whose quote is at `at`, or the end of its line if that comes first.
std::size_t string_end(std::string_view text, std::size_t at);
bool has_curly_quote(std::string_view text);

// The tree (builder.cpp).

/// Assembles values in file order, within the limits, and settles repeated keys.
class Builder {
public:
    inline explicit Builder(Faults faults) : faults_(faults) {}

    inline bool keeps_faults() const { return faults_ == Faults::kept; }
    /// `margin` is the column at which the line starts, from which `fail_unclosed` guesses at a missing bracket.
    void open(Kind kind, const Location& where, std::uint32_t margin = 0);
    void key(std::string name, const Location& where);
    void scalar(Kind kind, std::string text, const Location& where);
    /// Calls `read`, which adds one scalar or fails. If faults are kept, a faulty value takes the place of the failure.
    template <class Read>
    void attempt(const Location& where, Read read) {
        try {
            read();
        } catch (const Error& fault) {
            if (!keeps_faults() || fault.code() != ErrorCode::definition) throw;
            scalar(Kind::faulty, {}, where);
        }
    }
    void close(std::uint32_t margin = 0);
    /// The innermost array or dictionary that is still open, or null.
    const Value* innermost() const;
    /// Reports that the text ended inside `innermost()`, which needed the character `closer`.
    [[noreturn]] void fail_unclosed(char closer) const;
    Value finish();

private:
    struct Open {
        Value value;
        std::uint32_t margin = 0;
    };

    void attach(Value value);

    Faults faults_;
    std::vector<Open> open_;
    Value root_;
    std::size_t values_ = 0;
    std::optional<std::uint32_t> outdented_line_;
};

Value read_openstep(Text& text, Faults faults);
Value read_json(Text& text, Faults faults);
Value read_xml(Text& text, Faults faults);
Value read_binary(std::string_view bytes, const Location& file, Faults faults);

} // namespace mindstack::plist
