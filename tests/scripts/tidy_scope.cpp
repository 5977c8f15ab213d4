// A plugin for clang-tidy 19, which otherwise walks the standard library and every imported module again in each unit.
// Findings there are never shown, and a module is checked as a unit of its own, so only the time is lost.
#include <clang/AST/ASTConsumer.h>
#include <clang/ASTMatchers/ASTMatchFinder.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <memory>
#include <string>
#include <vector>

namespace {

using namespace clang;
using namespace clang::ast_matchers;

bool has_namesake(const CXXRecordDecl& type, const DeclContext& scope) {
    return llvm::any_of(scope.decls(), [&](const Decl* declaration) {
        if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(declaration))
            return has_namesake(type, *cast<DeclContext>(declaration));
        const auto* other = dyn_cast<CXXRecordDecl>(declaration);
        return other && other->getDeclName() == type.getDeclName() && !declaresSameEntity(other, &type);
    });
}

bool has_doubtful_forward_declaration(ASTContext& context) {
    const auto found = match(cxxRecordDecl(unless(hasDefinition()), unless(isImplicit())).bind("type"), context);
    return llvm::any_of(found, [&](const BoundNodes& nodes) {
        const auto* type = nodes.getNodeAs<CXXRecordDecl>("type");
        return !type->isReferenced() && !type->isTemplated() && !isa<ClassTemplateSpecializationDecl>(type) &&
               has_namesake(*type, *context.getTranslationUnitDecl());
    });
}

/// Says which declarations the checks visit.
struct OwnCodeOnly : ASTConsumer {
    void HandleTranslationUnit(ASTContext& context) override {
        std::vector<Decl*> own;
        for (Decl* declaration : context.getTranslationUnitDecl()->noload_decls()) {
            const bool is_foreign =
                declaration->isFromASTFile() || context.getSourceManager().isInSystemHeader(declaration->getLocation());
            if (!is_foreign) own.push_back(declaration);
        }
        context.setTraversalScope(own);
        // bugprone-forward-declaration-namespace has to see the type that such a declaration may have meant.
        if (has_doubtful_forward_declaration(context)) context.setTraversalScope({context.getTranslationUnitDecl()});
    }
};

/// A check of our own would come too late, since bugprone-reserved-identifier walks the unit as soon as it is called.
struct BeforeTheChecks : PluginASTAction {
    ActionType getActionType() override { return AddBeforeMainAction; }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, StringRef) override {
        return std::make_unique<OwnCodeOnly>();
    }
};

const FrontendPluginRegistry::Add<BeforeTheChecks> registered("own-code-only",
                                                              "Keeps the checks to the unit's own code.");

} // namespace
