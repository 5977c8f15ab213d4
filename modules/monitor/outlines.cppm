module mindstack.monitor:outlines;

import mindstack.std;
import mindstack.core;
import mindstack.mind;
import mindstack.commands;
import mindstack.world;

namespace mindstack::monitoring {

/// The Outline of one of the World's States. Throws an Error if its Library no longer has that definition.
Outline outline_of(World& world, const StateType& state);

} // namespace mindstack::monitoring
