# cmake -DVIEWER=FOLDER -DOUTPUT=FILE -P embed-page.cmake
# Joins the replay page and its live parts, as python/mindstack/_tools/replay.py does without those, into a C++ file.
file(STRINGS ${VIEWER}/parts.txt parts)
set(style "")
set(script "")
foreach(part IN LISTS parts)
  file(READ ${VIEWER}/${part} text)
  if(part MATCHES "\\.css$")
    string(APPEND style "${text}\n")
  else()
    string(APPEND script "${text}\n")
  endif()
endforeach()

# The blanks are filled in one pass, so that no part is searched for the others' blanks.
set(recording "")
set(connect "'self'")
file(READ ${VIEWER}/page.html page)
string(REGEX REPLACE "\\$(style|script|recording|connect)" "@\\1@" page "${page}")
string(CONFIGURE "${page}" page @ONLY)

# Compilers limit the length of a string literal, but not that of a list of characters.
string(HEX "${page}" digits)
string(REPEAT "." 48 line_of_digits)
string(REGEX REPLACE "(${line_of_digits})" "\\1\n" digits "${digits}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," characters "${digits}")
file(WRITE ${OUTPUT} "#include \"server.hpp\"

std::string_view mindstack::debugger::page() {
    static constexpr char text[] = {\n${characters}};
    return {text, sizeof text};
}
")
