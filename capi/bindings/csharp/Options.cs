// What a game fills in and gives to the layer.
using System.Collections.Generic;

namespace Mindstack
{
    public partial struct MstVec3
    {
        public MstVec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public partial struct MstWall
    {
        public MstWall(MstVec3 from, MstVec3 to) { From = from; To = to; }
    }

    /// <summary>How much of a sight or a sound gets through, from 0 to 1. It runs inside Tick, on its thread.</summary>
    public delegate float QueryAnswerer(ref MstQuery query);

    /// <summary>The same with a whole answer, which starts with a Fraction of 1 and otherwise as zeros.</summary>
    public delegate void FullQueryAnswerer(ref MstQuery query, ref MstAnswer answer);

    /// <summary>How a World is run. None of it is saved, and it is read only when the World is made.</summary>
    public sealed class HostOptions
    {
        /// <summary>From 1 to 256, counting the one that ticks.</summary>
        public int Threads { get; set; } = 1;

        public QueryAnswerer Answerer { get; set; }

        /// <summary>In place of Answerer. It can give a path's length, or where a noise seemed to come from.</summary>
        public FullQueryAnswerer FullAnswerer { get; set; }

        /// <summary>The game answers queries about paths too. Otherwise agents go by straight lines.</summary>
        public bool PathQueries { get; set; }

        /// <summary>The most queries of one tick, or 0 for any number. The most urgent go first.</summary>
        public int QueryBudget { get; set; }

        /// <summary>The game will call DrainTransitions.</summary>
        public bool ReportsTransitions { get; set; }

        /// <summary>
        /// A save whose StepBudget, MaxCommands, MaxEvents or MaxNeighborEntries is higher than here is refused. Give
        /// it if players share saves, starting from World.DefaultSettings().
        /// </summary>
        public MstSettingsDef? SaveLimits { get; set; }
    }

    /// <summary>What new agents start with, beyond their archetype. Each may be null.</summary>
    public sealed class SpawnOptions
    {
        /// <summary>Of any length but 0. By default it is along x, or along y if x is up.</summary>
        public MstVec3? Facing { get; set; }

        public string Faction { get; set; }
        public string[] Tags { get; set; }
        public Dictionary<string, double> Values { get; set; }

        /// <summary>Up to 1,024 points to patrol.</summary>
        public MstVec3[] Route { get; set; }
    }

    /// <summary>What goes with a task or a host command. Each is optional.</summary>
    public struct Arguments
    {
        public string Text { get; set; }
        public double Number { get; set; }
        public ulong Subject { get; set; }

        /// <summary>In a row, the subject's position stands in for an absent one.</summary>
        public MstVec3? Position { get; set; }
    }

    /// <summary>One point of a route, and what is done there.</summary>
    public struct RoutePoint
    {
        public MstVec3 Position { get; set; }

        /// <summary>Seconds. With null, the State pauses as it usually does.</summary>
        public double? Wait { get; set; }

        /// <summary>Of any length but 0.</summary>
        public MstVec3? Facing { get; set; }

        /// <summary>The name of a task for the time of the wait, or null.</summary>
        public string Action { get; set; }

        internal static unsafe RoutePoint From(MstWaypoint point) => new RoutePoint
        {
            Position = point.Position,
            Wait = point.HasWait != 0 ? point.Wait : (double?)null,
            Facing = point.HasFacing != 0 ? point.Facing : (MstVec3?)null,
            Action = point.Action == null || *point.Action == 0 ? null : Interop.FromUtf8(point.Action),
        };
    }

    /// <summary>
    /// A file in memory. The last part of its name names a machine, and all of it appears in messages.
    /// </summary>
    public struct DefinitionFile
    {
        public DefinitionFile(string name, byte[] bytes) { Name = name; Bytes = bytes; }

        public string Name { get; }
        public byte[] Bytes { get; }
    }

    /// <summary>
    /// When Child ends with Outcome ("default" for any other), run Next; or, with Ends, end the Flow with Next as its
    /// outcome.
    /// </summary>
    public struct FlowRow
    {
        public FlowRow(string child, string outcome, string next, bool ends = false)
        {
            Child = child;
            Outcome = outcome;
            Next = next;
            Ends = ends;
        }

        public string Child { get; }
        public string Outcome { get; }
        public string Next { get; }
        public bool Ends { get; }
    }

    /// <summary>Each array may be null.</summary>
    public sealed class LintOptions
    {
        /// <summary>Also notes handlers that may have been forgotten.</summary>
        public bool Strict { get; set; }

        /// <summary>Files that the checked ones may name, and vocabularies. They are not reported.</summary>
        public DefinitionFile[] Context { get; set; }

        /// <summary>Messages that the game may send, and states that it may enter or define.</summary>
        public string[] Allow { get; set; }

        /// <summary>Rules to leave out.</summary>
        public string[] Ignore { get; set; }
    }

    /// <summary>A backdrop of up to 2,048 by 2,048 tiles, in the plane across the up axis.</summary>
    public sealed class TileBackdrop
    {
        /// <summary>One ASCII character for each tile: '#' is a wall, and anything else is floor.</summary>
        public string[] Rows { get; set; }

        /// <summary>In the game's units.</summary>
        public float TileSize { get; set; } = 1;

        /// <summary>The first tile's outer corner.</summary>
        public MstVec3 Origin { get; set; }

        /// <summary>A level from 0 to 1 for each tile, row by row; or null.</summary>
        public float[] Light { get; set; }
    }
}
