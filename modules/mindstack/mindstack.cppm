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

/// Definitions, starting with the stock ones. The base's members are public, but its name is not: where a function
/// takes `Definitions`, give it a Library.
class Library : public Definitions {
public:
    Library();
    /// Then loads a file or a folder.
    explicit Library(const std::string& path);

    /// An independent copy with some values changed. `overrides` is text in the shape of a definitions file, as in
    /// `{ archetypes = { guard = { sight = { range = 10; }; }; }; }`. Dictionaries are merged, and a dictionary with
    /// numbers for keys changes those items of an array.
    Library variant(std::string_view overrides = {}) const;
};

/// A Brain's response curve, from [0, 1] to [0, 1]. x and y are clamped, and NaN counts as 0. Any thread may evaluate
/// it, with the same result on every processor.
class Curve {
public:
    /// As a definitions file would have it: a name, or a dictionary in any text format.
    explicit Curve(std::string_view text);
    // Moving copies, so that no Curve is ever empty.
    Curve(const Curve&) = default;
    Curve& operator=(const Curve&) = default;

    float operator()(float x) const;
    /// `ys` may be `xs`. Throws an Error if their sizes differ.
    void evaluate(std::span<const float> xs, std::span<float> ys) const;
    /// The lowest and highest y, to within rounding.
    std::pair<float, float> range() const;

private:
    std::shared_ptr<const CurveShape> shape_;
};

enum class TextFormat { openstep, xml, json };
/// Rewrites a file of any of the four formats. `name` is for messages.
std::string convert(std::string_view bytes, const std::string& name, TextFormat format);
/// "major.minor.patch"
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
