module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

bool is_word_character(char letter) {
    return is_letter(letter) || is_digit(letter) || std::string_view("!#$%&*+-./:?@^_|~").find(letter) != nowhere;
}

bool starts_value(char letter) { return is_word_character(letter) || letter == '"' || letter == '{' || letter == '('; }

/// The grammar is GNUstep's, with its oddities: a word may be empty, and a comment that touches a word is part of it.
class OpenStepReader {
public:
    OpenStepReader(Text& text, Faults faults) : text_(text), all_(text.all()), tree_(faults) {}

    Value read() {
        skip_blanks();
        if (!starts_value(peek()) && peek() != '<') unexpected("'{' or '('");
        read_value();
        const bool scalar = last_.end == at_;
        skip_blanks();
        if (peek() == ';') {
            text_.tolerate(text_.at(at_), "a ';' after the last bracket", "remove it");
            ++at_;
            skip_blanks();
        }
        if (at_ == all_.size()) return tree_.finish();
        explain_known_slips();
        if (scalar && peek() == '=') fail_at(last_.start, "the file has no outer braces; put '{' and '}' around it");
        if (scalar) fail_at(last_.start, "this is not a property list or JSON, which start with '{', '(', '[' or '<'");
        fail_at(at_, cat(text_.describe_token(at_), " comes after the end of the outermost value; remove it, or look "
                                                    "for a closing bracket too many before it"));
    }

private:
    struct Span {
        std::size_t start = 0;
        std::size_t end = nowhere;
    };

    char peek() const { return at_ < all_.size() ? all_[at_] : '\0'; }
    [[noreturn]] void fail_at(std::size_t offset, std::string message) { fail(text_.at(offset), std::move(message)); }

    void skip_blanks() {
        gap_start_ = at_;
        for (;;) {
            at_ = std::min(all_.find_first_not_of(blanks, at_), all_.size());
            const std::size_t end = comment_end(all_, at_);
            if (end == at_) return;
            // GNUstep lets the file end in an open comment.
            if (end == nowhere && tree_.innermost() != nullptr) fail_at(at_, std::string(unclosed_comment));
            if (end != nowhere && all_[at_ + 1] == '/') note_lone_cr(end);
            at_ = std::min(end, all_.size());
        }
    }

    void note_lone_cr(std::size_t line_end) {
        const bool harmless =
            line_end + 1 >= all_.size() || (all_[line_end + 1] == '\n' && !text_.was_lone_cr(line_end + 1));
        if (noted_lone_cr_ || harmless || !text_.was_lone_cr(line_end)) return;
        noted_lone_cr_ = true;
        text_.tolerate(text_.at(at_), "a '//' comment that a lone CR ends", "save the file with LF or CRLF line ends");
    }

    void read_value() {
        const Location where = text_.at(at_);
        if (peek() == '{')
            read_dictionary(where);
        else if (peek() == '(')
            read_array(where);
        else if (peek() == '<')
            read_angled(where);
        else
            tree_.scalar(Kind::string, read_string(), where);
    }

    void open(Kind kind, const Location& where) {
        tree_.open(kind, where, text_.margin());
        ++at_;
        skip_blanks();
    }

    void close() {
        text_.at(at_++);
        tree_.close(text_.margin());
    }

    void read_dictionary(const Location& where) {
        open(Kind::dictionary, where);
        while (peek() != '}') {
            const Location key_place = text_.at(at_);
            if (peek() == ';') fail(key_place, "there is a ';' too many; remove it");
            if (!is_word_character(peek()) && peek() != '"' && peek() != '=') unexpected("a key or '}'");
            tree_.key(read_string(), key_place);
            skip_blanks();
            if (peek() != '=') missing_equals();
            ++at_;
            skip_blanks();
            read_value();
            skip_blanks();
            if (peek() == '}') {
                text_.missing_semicolons.push_back(text_.at(gap_start_));
                break;
            }
            if (peek() != ';') missing_semicolon();
            ++at_;
            skip_blanks();
        }
        close();
    }

    void read_array(const Location& where) {
        open(Kind::array, where);
        while (peek() != ')') {
            read_value();
            skip_blanks();
            if (peek() == ')') break;
            if (peek() != ',') missing_comma();
            ++at_;
            skip_blanks();
        }
        close();
    }

    std::string read_string() {
        const std::size_t start = at_;
        std::string string;
        if (peek() == '"') {
            string = read_quoted();
        } else {
            while (is_word_character(peek())) ++at_;
            string = all_.substr(start, at_ - start);
        }
        last_ = {start, at_};
        return string;
    }

    std::string read_quoted() {
        const std::size_t start = at_++;
        std::string string;
        while (peek() != '"') {
            if (at_ == all_.size()) unclosed_string(start, "is never closed");
            if (peek() == '\\' && at_ + 1 < all_.size())
                read_escape(string);
            else
                string.push_back(all_[at_++]);
        }
        ++at_;
        return string;
    }

    void read_escape(std::string& string) {
        constexpr std::string_view letters = "abtrnvf", meanings = "\a\b\t\r\n\v\f";
        std::string_view rest = all_.substr(at_);
        std::u16string units;
        while (rest.starts_with("\\U") || rest.starts_with("\\u")) {
            rest.remove_prefix(2);
            const std::size_t before = rest.size();
            units.push_back(static_cast<char16_t>(take_digits(rest, 4, 16)));
            if (rest.size() == before && !tree_.keeps_faults())
                fail_at(all_.size() - before - 2, R"(this escape needs hex digits, as in \U00E9; a backslash is \\)");
        }
        if (!append_utf16(string, units) && !tree_.keeps_faults())
            fail_at(at_, "this escape is half of a surrogate pair; add the other half");
        if (units.empty()) {
            rest.remove_prefix(1);
            if (rest[0] >= '0' && rest[0] <= '7') {
                append_utf8(string, take_digits(rest, 3, 8));
            } else {
                const std::size_t known = letters.find(rest[0]);
                string.push_back(known == nowhere ? rest[0] : meanings[known]);
                rest.remove_prefix(1);
            }
        }
        at_ = all_.size() - rest.size();
    }

    /// Data, as `<0a0b>` or `<[Cgs=]>`, or one of GNUstep's typed values.
    void read_angled(const Location& where) {
        if (std::string cause = text_.explain_character(at_); !cause.empty()) fail(where, std::move(cause));
        const std::size_t end = all_.find('>', at_);
        if (end == nowhere) fail(where, "this '<' is never closed; add '>', or put the text in double quotes");
        const std::string_view body = all_.substr(at_ + 1, end - at_ - 1);
        at_ = end + 1;
        tree_.attempt(where, [&] {
            if (body.starts_with('*'))
                read_typed(body, where);
            else if (body.starts_with('[') && body.ends_with(']'))
                tree_.scalar(Kind::data, from_base64(body.substr(1, body.size() - 2), where), where);
            else
                tree_.scalar(Kind::data, from_hex(body, where), where);
        });
    }

    void read_typed(std::string_view body, const Location& where) {
        if (body == "*BY" || body == "*BN")
            return tree_.scalar(Kind::boolean, body[2] == 'Y' ? "true" : "false", where);
        for (const auto& [tag, kind] : {std::pair{"*I", Kind::integer}, {"*R", Kind::real}, {"*D", Kind::date}})
            if (body.starts_with(tag)) return tree_.scalar(kind, normal_text(kind, body.substr(2), where), where);
        fail(where, "a typed value is one of <*I3>, <*R1.5>, <*BY>, <*BN> and <*D2024-12-31 23:59:00 +0000>");
    }

    static std::string from_hex(std::string_view digits, const Location& where) {
        std::string bytes;
        for (digits = trimmed(digits); !digits.empty(); digits = trimmed(digits)) {
            const std::size_t before = digits.size();
            bytes.push_back(static_cast<char>(take_digits(digits, 2, 16)));
            if (before - digits.size() != 2)
                fail(where, "data between '<' and '>' must be pairs of hex digits; put text in double quotes");
        }
        return bytes;
    }

    // The rest finds the likeliest cause of a syntax error.

    /// The string or word that was the last thing read, as written; or nothing.
    std::string_view last_string() const {
        return last_.end == gap_start_ ? all_.substr(last_.start, last_.end - last_.start) : std::string_view();
    }

    [[noreturn]] void unclosed_string(std::size_t start, std::string_view what) {
        const bool curly = has_curly_quote(all_.substr(start, string_end(all_, start) - start));
        fail_at(start, cat("this string ", what, "; ", curly ? curly_quote_advice : "add the closing '\"'"));
    }

    void explain_known_slips() {
        const std::string_view last = last_string();
        const bool touches = at_ == gap_start_ && at_ < all_.size();
        // A string that lacks its closing quote ends at the opening quote of the next.
        if (last.starts_with('"') && last.find('\n') != nowhere && touches)
            unclosed_string(last_.start, cat("runs on to line ", text_.at(at_).line));
        if (last.starts_with('"') && touches && is_word_character(peek()) && peek() != ':')
            unclosed_string(last_.start, "ends where another seems to start (write \\\" for a quote inside)");
        if (std::string cause = text_.explain_character(at_); !cause.empty()) fail_at(at_, std::move(cause));
        if (at_ == all_.size()) tree_.fail_unclosed(tree_.innermost()->is_array() ? ')' : '}');
        if (last.empty() || last.starts_with('"')) return;
        if (last.starts_with('#')) fail_at(last_.start, std::string(hash_comment));
        if (const std::size_t slash = std::min(last.find("//"), last.find("/*")); slash != nowhere)
            fail_at(last_.start + slash, "a comment that touches a word becomes part of it; put a space before it");
        if (touches && peek() == '"') fail_at(last_.start, "the opening '\"' of this string is missing");
    }

    [[noreturn]] void unexpected(std::string_view wanted) {
        explain_known_slips();
        const Value* inside = tree_.innermost();
        const bool closer = inside != nullptr && (peek() == ')' || peek() == '}' || peek() == ']');
        fail_at(at_, cat("expected ", wanted, ", not ", text_.describe_token(at_),
                         peek() == '[' ? "; an array is written (a, b)" : "",
                         closer ? cat("; the bracket on line ", inside->where.line, " is still open") : ""));
    }

    /// Fails if the word just read goes on after a space, as in `setStateTo: X`.
    void explain_unquoted_words(std::string_view ends) {
        const std::string_view last = last_string();
        if (last.empty() || last.starts_with('"') || !is_word_character(peek())) return;
        const std::size_t end = std::min(all_.find_first_of("\n\",;=(){}", last_.start), all_.size());
        if (end < at_ || end == all_.size() || ends.find(all_[end]) == nowhere) return;
        const std::string_view words = trimmed(all_.substr(last_.start, end - last_.start));
        fail_at(last_.start, cat(quoted_briefly(words), " has a space in it, so put it in double quotes",
                                 last.ends_with(':') || ends == "=" ? "" : ", unless a separator is missing"));
    }

    [[noreturn]] void missing_equals() {
        explain_known_slips();
        if (all_.substr(at_, 2) == "*/") fail_at(at_, "this '*/' closes nothing, as comments do not nest; remove it");
        explain_unquoted_words("=");
        if (peek() == ':' || last_string().ends_with(':'))
            fail_at(peek() == ':' ? at_ : gap_start_ - 1, "write '=' after a key, not ':'");
        fail_at(gap_start_,
                cat("expected '=' after the key ", quoted_briefly(last_string()), ", not ", text_.describe_token(at_)));
    }

    [[noreturn]] void missing_semicolon() {
        explain_known_slips();
        if (text_.is_decimal_comma(at_)) fail_at(at_, cat("a number has a comma in it; ", decimal_comma_advice));
        if (peek() == ',') fail_at(at_, "an entry of a dictionary ends with ';', not ','; a list is written (a, b)");
        explain_unquoted_words(";}\n");
        if (starts_value(peek())) fail_at(gap_start_, "a ';' is missing after this value");
        unexpected("';' or '}'");
    }

    [[noreturn]] void missing_comma() {
        explain_known_slips();
        explain_unquoted_words(",)\n");
        if (peek() == ';' || peek() == '=')
            fail_at(at_, cat("expected ',' or ')', not '", peek(),
                             "'; separate items with commas, and close the array "
                             "of line ",
                             tree_.innermost()->where.line, " with ')'"));
        if (starts_value(peek())) fail_at(gap_start_, "a ',' or ')' is missing after this item");
        unexpected("',' or ')'");
    }

    Text& text_;
    std::string_view all_;
    Builder tree_;
    std::size_t at_ = 0;
    std::size_t gap_start_ = 0; ///< Where the blanks before `at_` begin.
    Span last_;                 ///< The last string or word.
    bool noted_lone_cr_ = false;
};

} // namespace

Value read_openstep(Text& text, Faults faults) { return OpenStepReader(text, faults).read(); }

} // namespace mindstack::plist
