module;
#include <nlohmann/json.hpp>
module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

constexpr std::string_view json_blanks = " \t\n";

/// The text with spaces over its comments and trailing commas, so that offsets stay as they are.
std::string strict_json(Text& text) {
    std::string json(text.all());
    if (const std::size_t zero = json.find('\0'); zero != nowhere) fail(text.at(zero), text.explain_character(zero));
    std::size_t comma = nowhere;
    char previous = '[';
    for (std::size_t at = 0; at < json.size();) {
        const std::size_t end = comment_end(json, at);
        if (end == nowhere) fail(text.at(at), std::string(unclosed_comment));
        if (end > at) {
            while (at < end) json[at++] = ' ';
            continue;
        }
        const char letter = json[at];
        if (json_blanks.find(letter) == nowhere) {
            if (comma != nowhere && (letter == ']' || letter == '}')) json[comma] = ' ';
            comma = letter == ',' && std::string_view("[{,:").find(previous) == nowhere ? at : nowhere;
            previous = letter;
        }
        at = letter == '"' ? string_end(json, at) : at + 1;
    }
    return json;
}

/// Receives nlohmann's events. They carry no positions, so it steps over one token of the text for each.
class JsonReader {
public:
    JsonReader(Text& text, Faults faults) : text_(text), json_(strict_json(text)), tree_(faults) {}

    Value read() {
        nlohmann::json::sax_parse(json_, this);
        return tree_.finish();
    }

    bool null() {
        if (tree_.keeps_faults() && tree_.innermost() != nullptr) return scalar(Kind::faulty, {});
        fail(next_token(), "null has no meaning here; give a value, or leave the entry out");
    }
    bool boolean(bool value) { return scalar(Kind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t) { return number(); }
    bool number_unsigned(std::uint64_t) { return number(); }
    bool number_float(double, const std::string&) { return number(); }
    bool string(std::string& value) { return scalar(Kind::string, std::move(value)); }
    /// Only nlohmann's binary formats send this.
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Kind::dictionary); }
    bool start_array(std::size_t) { return open(Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        tree_.key(std::move(name), next_token());
        last_ = Token::key;
        return true;
    }

    bool parse_error(std::size_t consumed, const std::string&, const nlohmann::json::exception& error) {
        std::size_t at = skip_blanks(end_);
        const Value* inside = tree_.innermost();
        const char separator = last_ == Token::key ? ':' : last_ == Token::value && inside != nullptr ? ',' : '\0';
        const bool separated = separator == '\0' || json_[at] == separator;
        if (separator != '\0' && separated) at = skip_blanks(at + 1);
        const char closer = inside != nullptr && inside->is_array() ? ']' : '}';
        if (at == json_.size() && inside != nullptr) tree_.fail_unclosed(closer);
        if (std::string cause = text_.explain_character(at); !cause.empty()) fail_at(at, std::move(cause));
        if (json_[at] == '#') fail_at(at, std::string(hash_comment));
        if (inside == nullptr && last_ == Token::value)
            fail_at(at, cat(text_.describe_token(at), " comes after the end of the JSON value; remove it, or look for "
                                                      "a bracket or a '{' that is out of place before it"));
        if (!separated) missing_separator(at, closer);
        if (json_[at] == '"') bad_string(at, consumed - 1, error.what());
        if (inside != nullptr && inside->is_dictionary() && last_ != Token::key) bad_key(at);
        bad_value(at);
    }

private:
    enum class Token { opener, key, value };

    [[noreturn]] void fail_at(std::size_t offset, std::string message) { fail(text_.at(offset), std::move(message)); }
    std::size_t skip_blanks(std::size_t at) const {
        return std::min(json_.find_first_not_of(json_blanks, at), json_.size());
    }
    std::size_t word_end(std::size_t at) const {
        while (is_letter(json_[at]) || is_digit(json_[at]) || json_[at] == '.' || json_[at] == '+' || json_[at] == '-')
            ++at;
        return at;
    }
    std::string_view word_at(std::size_t at) const { return std::string_view(json_).substr(at, word_end(at) - at); }

    Location next_token() {
        start_ = json_.find_first_not_of(" \t\n,:", end_);
        end_ = json_[start_] == '"' ? string_end(json_, start_) : std::max(word_end(start_), start_ + 1);
        last_ = Token::value;
        return text_.at(start_);
    }

    bool scalar(Kind kind, std::string value) {
        const Location where = next_token();
        if (kind == Kind::boolean && word_at(start_) != value) bad_value(start_);
        tree_.scalar(kind, std::move(value), where);
        return true;
    }

    /// The digits come from the text, which neither a locale nor rounding has touched.
    bool number() {
        const Location where = next_token();
        const std::string_view digits = word_at(start_);
        const Kind kind = digits.find_first_of(".eE") == nowhere ? Kind::integer : Kind::real;
        std::string normal = normal_text(kind, digits, where);
        if (normal != digits) bad_value(start_);
        tree_.scalar(kind, std::move(normal), where);
        return true;
    }

    bool open(Kind kind) {
        const Location where = next_token();
        tree_.open(kind, where, text_.margin());
        last_ = Token::opener;
        return true;
    }

    bool close() {
        next_token();
        tree_.close(text_.margin());
        return true;
    }

    [[noreturn]] void missing_separator(std::size_t at, char closer) {
        if (at == end_ && json_[start_] == '"' && !word_at(at).empty())
            fail_at(start_,
                    R"(this string ends where another seems to start; add the closing '"', or write \" inside)");
        if (last_ == Token::key) fail_at(end_, cat("JSON needs ':' after a key, not ", text_.describe_token(at)));
        if (!word_at(at).empty() || std::string_view("\"[{").find(json_[at]) != nowhere)
            fail_at(end_, "a ',' is missing after this JSON value");
        fail_at(at, cat("JSON needs ',' or '", closer, "' here, not ", text_.describe_token(at),
                        "; the bracket on line ", tree_.innermost()->where.line, " is still open"));
    }

    [[noreturn]] void bad_string(std::size_t start, std::size_t at, std::string_view reason) {
        if (at >= json_.size() || json_[at] == '\n')
            fail_at(start, cat("this string is not closed on its line; ",
                               has_curly_quote(std::string_view(json_).substr(start, at - start))
                                   ? curly_quote_advice
                                   : R"(add the closing '"', or write a line break as \n)"));
        if (is_control(json_[at]))
            fail_at(at, cat("a JSON string cannot hold a tab or another control character; write \\u",
                            hex_digits(static_cast<unsigned char>(json_[at]), 4)));
        if (reason.find("invalid string: surrogate") != nowhere)
            fail_at(start, "this string has half of a surrogate pair; add the other half");
        fail_at(json_.rfind('\\', at), R"(JSON has no such escape; a backslash is written \\)");
    }

    [[noreturn]] void bad_key(std::size_t at) {
        if (text_.is_decimal_comma(end_)) fail_at(end_, cat("a number has a comma in it; ", decimal_comma_advice));
        fail_at(at, cat("JSON needs a key in double quotes here, not ", text_.describe_token(at)));
    }

    [[noreturn]] void bad_value(std::size_t at) {
        const std::string_view word = word_at(at);
        if (word.empty()) fail_at(at, cat("JSON needs a value here, not ", text_.describe_token(at)));
        fail_at(at, cat(quoted_briefly(word), " is not a JSON value; ",
                        is_letter(word[0]) ? "put text in double quotes, and write true and false in lower case"
                                           : "write a number as in 7, -0.5 or 1e6, and no larger than 1e308"));
    }

    Text& text_;
    std::string json_;
    Builder tree_;
    std::size_t start_ = 0; ///< Of the last token.
    std::size_t end_ = 0;
    Token last_ = Token::opener;
};

} // namespace

Value read_json(Text& text, Faults faults) { return JsonReader(text, faults).read(); }

} // namespace mindstack::plist
