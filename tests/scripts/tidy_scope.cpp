// A plugin for clang-tidy 19, which otherwise walks the standard library and every imported module again in each unit.
// Findings there are never shown, and a module is checked as a unit of its own, so only the time is lost.
#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/ClangTidyModuleRegistry.h>

#include <vector>

namespace {

using namespace clang;
using namespace clang::ast_matchers;

bool has_unused_forward_declaration(ASTContext& context) {
    const auto found = match(cxxRecordDecl(unless(hasDefinition()), unless(isImplicit())).bind("type"), context);
    return llvm::any_of(found, [](const BoundNodes& nodes) {
        const auto* type = nodes.getNodeAs<CXXRecordDecl>("type");
        return !type->isReferenced() && !type->isTemplated() && !isa<ClassTemplateSpecializationDecl>(type);
    });
}

/// Reports nothing. It is called for the whole unit before the walk begins, and says which declarations to visit.
struct OwnCodeOnly : tidy::ClangTidyCheck {
    using ClangTidyCheck::ClangTidyCheck;

    void registerMatchers(MatchFinder* finder) override { finder->addMatcher(translationUnitDecl(), this); }

    void check(const MatchFinder::MatchResult& result) override {
        std::vector<Decl*> own;
        for (Decl* declaration : result.Context->getTranslationUnitDecl()->noload_decls()) {
            const bool is_foreign =
                declaration->isFromASTFile() || result.SourceManager->isInSystemHeader(declaration->getLocation());
            if (!is_foreign) own.push_back(declaration);
        }
        result.Context->setTraversalScope(own);
        // bugprone-forward-declaration-namespace looks everywhere for the type that such a declaration meant.
        if (has_unused_forward_declaration(*result.Context))
            result.Context->setTraversalScope({result.Context->getTranslationUnitDecl()});
    }
};

struct Checks : tidy::ClangTidyModule {
    void addCheckFactories(tidy::ClangTidyCheckFactories& factories) override {
        factories.registerCheck<OwnCodeOnly>("mindstack-own-code-only");
    }
};

const tidy::ClangTidyModuleRegistry::Add<Checks> registered("mindstack", "Keeps the checks to the unit's own code.");

} // namespace
