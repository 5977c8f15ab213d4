// For tests that write a small scene and look at its run. Include it after `import mindstack.sandbox;`.
#pragma once

/// The scene's keys start on line 2.
inline mindstack::Library with_scene(const std::string& keys, const std::string& definitions = "") {
    mindstack::Library library;
    library.load_text("s.plist", "{ mindstack = 1; scenes = { s = {\n" + keys + "\n}; }; " + definitions + " }");
    return library;
}

inline std::string refusal(const std::function<void()>& call) {
    try {
        call();
    } catch (const mindstack::Error& error) {
        return error.what();
    }
    return "nothing is refused";
}

inline void expect_part(const std::string& text, const std::string& part) {
    BOOST_TEST(text.find(part) != std::string::npos, '"' << text << "\" lacks \"" << part << '"');
}

inline mindstack::AgentId actor(const mindstack::Sandbox& run, const std::string& name) {
    for (const auto& [known, agent] : run.actors())
        if (known == name) return agent;
    return mindstack::AgentId::none;
}

inline std::string story_of(const mindstack::Sandbox& run) {
    std::string text;
    for (const mindstack::StoryLine& line : run.story()) text += line.text + '\n';
    return text;
}
