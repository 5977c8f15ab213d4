export module mindstack;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.brain;
import mindstack.senses;
import mindstack.library;
import mindstack.simulation;
import mindstack.inspect;
import mindstack.world;
import mindstack.replay;
import mindstack.monitor;
import mindstack.lint;

// The public C++ API. What is not named here may change in any release, and so may a member that is marked "Not public"
// or a constructor that takes a type which is not named here.
export namespace mindstack {

/// A set of named AI definitions, from which Worlds are made. Most of its functions are those of its base,
/// `Definitions`. The base's members are public, but its name is not: where a function takes `Definitions`, give it a
/// Library.
class Library : public Definitions {
public:
    /// Creates a Library that holds only the built-in, or "stock", definitions, such as the archetype "guard".
    Library();
    /// Creates a Library with the stock definitions, and then loads a file or a folder, as `load` does.
    explicit Library(const std::string& path);

    /// Returns an independent copy with some values changed. `overrides` is text in the form of a definitions file,
    /// such as `{ archetypes = { guard = { sight = { range = 10; }; }; }; }`. Dictionaries are merged. A dictionary
    /// whose keys are numbers changes those items of an array.
    Library variant(std::string_view overrides = {}) const;
};

/// One of the response curves that Brains use to turn an input into a score. Both x and y are clamped to the range from
/// 0 to 1, and NaN counts as 0. Any thread may evaluate a Curve, and the result is the same on every processor.
class Curve {
public:
    /// Reads a curve as it is written in a definitions file: a curve's name, or a dictionary in any text format. Throws
    /// an Error if the text has a mistake.
    explicit Curve(std::string_view text);
    // Moving copies, so that no Curve is ever empty.
    Curve(const Curve&) = default;
    Curve& operator=(const Curve&) = default;

    /// Returns the curve's y at `x`.
    float operator()(float x) const;
    /// Writes the curve's y for each of `xs` to `ys`, which may be `xs`. Throws an Error if their sizes differ.
    void evaluate(std::span<const float> xs, std::span<float> ys) const;
    /// Returns the curve's lowest and highest y, to within rounding.
    std::pair<float, float> range() const;

private:
    std::shared_ptr<const CurveShape> shape_;
};

/// The text formats of a definitions file: an OpenStep property list, an XML property list, or JSON.
enum class TextFormat { openstep, xml, json };
/// Converts a file to `format`. The input may be in any TextFormat, or be a binary property list. Throws an Error if it
/// is malformed. `name` is used only in error messages.
std::string convert(std::string_view bytes, const std::string& name, TextFormat format);
/// Returns the release of the library, as "major.minor.patch".
std::string_view version();

using mindstack::AgentId;
using mindstack::Diagnostic;
using mindstack::Error;
using mindstack::ErrorCode;
using mindstack::IncidentId;
using mindstack::Job;
using mindstack::Name;
using mindstack::ParallelFor;
using mindstack::Reader;
using mindstack::Severity;
using mindstack::Symbol;
using mindstack::TaskId;
using mindstack::Vec3;
using mindstack::Writer;

using mindstack::atan2_degrees;
using mindstack::cos_degrees;
using mindstack::cross;
using mindstack::distance;
using mindstack::dot;
using mindstack::length;
using mindstack::normalized;
using mindstack::Random;
using mindstack::sin_degrees;

using mindstack::AnswerCallback;
using mindstack::Command;
using mindstack::CommandKind;
using mindstack::Event;
using mindstack::EventKind;
using mindstack::Message;
using mindstack::Payload;
using mindstack::Query;
using mindstack::QueryAnswer;
using mindstack::QueryCallback;
using mindstack::QueryKind;
using mindstack::Stance;
using mindstack::TraceKind;
using mindstack::TraceRecord;
using mindstack::TransitionInfo;
using mindstack::TransitionKind;

using mindstack::AwarenessInfo;
using mindstack::PathInfo;
using mindstack::SenseScales;
using mindstack::SightObstacle;
using mindstack::SightReport;
using mindstack::WaypointInfo;

using mindstack::AgentBatch;
using mindstack::AgentContext;
using mindstack::Arguments;
using mindstack::BatchCallback;
using mindstack::CommandCallback;
using mindstack::CommandContext;
using mindstack::Factory;
using mindstack::Memory;
using mindstack::NeighborFilter;
using mindstack::Persistent;
using mindstack::Recollection;
using mindstack::State;
using mindstack::StateContext;
using mindstack::StateKind;
using mindstack::Stimulus;
using mindstack::Task;
using mindstack::TaskContext;
using mindstack::TaskOptions;
using mindstack::TaskOutcome;
using mindstack::TaskResult;
using mindstack::TaskStatus;

using mindstack::CodeOptions;
using mindstack::CommandOptions;
using mindstack::FlowOptions;
using mindstack::FlowRow;
using mindstack::InputBatch;
using mindstack::InputCallback;
using mindstack::InputOptions;
using mindstack::SourceFile;
using mindstack::StateRegistrar;
using mindstack::TaskRegistrar;

using mindstack::Finding;
using mindstack::lint;
using mindstack::lint_rules;
using mindstack::LintOptions;
using mindstack::LintRule;

using mindstack::ArchetypeInfo;
using mindstack::Axis;
using mindstack::ClaimInfo;
using mindstack::FixedDraws;
using mindstack::HostOptions;
using mindstack::LoadReport;
using mindstack::Monitor;
using mindstack::MonitorOptions;
using mindstack::NeighborRoom;
using mindstack::NeighborTable;
using mindstack::NodeInfo;
using mindstack::Option;
using mindstack::Recorder;
using mindstack::RecorderOptions;
using mindstack::RelationInfo;
using mindstack::Rules;
using mindstack::Settings;
using mindstack::Skipped;
using mindstack::Snapshot;
using mindstack::Spawn;
using mindstack::StateInfo;
using mindstack::TaskInfo;
using mindstack::WallSegment;
using mindstack::World;

} // namespace mindstack
