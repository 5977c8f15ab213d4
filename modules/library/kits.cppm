export module mindstack.library:kits;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import :catalog;
import :definitions;
import :sections;

// Kits: folders of definitions that are built into the library. One that is asked for lies above the stock
// definitions, and beneath all of the user's.
export namespace mindstack {

/// What stands for a file in the messages about the stock definitions, and about those that every World needs.
inline constexpr std::string_view stock_source = "<stock>", built_in_source = "<built-in>";

/// In alphabetical order.
std::vector<std::string> kit_names();
/// Named as in "stealth/search.plist". Throws an Error that lists the kits if there is none of that name.
std::vector<SourceFile> kit_files(std::string_view kit);
/// The kit that a file belongs to if it lies in a folder `kits/NAME`, which holds the user's copy; or else nothing.
std::string kit_copied_by(std::string_view file);

/// Adds what the kits in the section `kits` define, but for the names that the user has defined, or that `is_removed`.
/// A kit of which the Catalog holds a copy is left out.
void lay_kits(Catalog& catalog, const std::function<bool(Section, const std::string&)>& is_removed = {});

} // namespace mindstack

namespace mindstack {

/// Enters the kits that a file's key `kits` asks for in the section of that name.
void ask_for_kits(const plist::Value& names, Catalog& catalog, Diagnostics& found);
/// A file that only asks for a kit, which is how `Definitions::load_kit` does. Throws an Error for an unknown name.
SourceFile request_for_kit(std::string_view kit);
std::string name_of_request(std::string_view kit);

} // namespace mindstack
