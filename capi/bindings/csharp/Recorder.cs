using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>Records one World for the replay page. It changes no result, and is for one thread at a time.</summary>
    public sealed unsafe class Recorder : IDisposable
    {
        /// <summary>For calls to Native.</summary>
        public MstRecorderHandle Handle { get; }

        /// <summary>
        /// `interval` is the seconds between samples of poses, by default 0.1, and `scoreInterval` those between
        /// samples of values and scores, by default 0.5. Past `maxBytes`, by default 64 MiB, the oldest quarter is
        /// dropped. `traceCapacity` is the room for trace records between two samples, by default 100,000.
        /// </summary>
        public Recorder(string title = null, double? interval = null, double? scoreInterval = null,
                        ulong? maxBytes = null, uint? traceCapacity = null)
        {
            MstRecorderDef def;
            MstRecorderHandle handle;
            Check(Native.mst_recorder_def_init(&def, (UIntPtr)sizeof(MstRecorderDef)));
            def.Interval = interval ?? def.Interval;
            def.ScoreInterval = scoreInterval ?? def.ScoreInterval;
            def.MaxBytes = maxBytes ?? def.MaxBytes;
            def.TraceCapacity = traceCapacity ?? def.TraceCapacity;
            using (var scratch = Scratch.Open())
            {
                if (title != null) def.Title = scratch.Text(title);
                Check(Native.mst_recorder_create(&def, out handle));
            }
            Handle = handle;
        }

        public void Dispose() => Handle.Dispose();

        /// <summary>Call it before the first spawn, and after each tick.</summary>
        public void Sample(World world) =>
            Check(Native.mst_recorder_sample(Handle, NotNull(world, nameof(world)).Handle));

        /// <summary>Trace records that were overwritten before a sample took them.</summary>
        public ulong LostRecords
        {
            get
            {
                ulong count;
                Check(Native.mst_recorder_get_lost_records(Handle, &count));
                return count;
            }
        }

        public void SetMap(TileBackdrop map)
        {
            string[] rows = NotNull(map, nameof(map)).Rows;
            float[] light = map.Light;
            using (var scratch = Scratch.Open())
                fixed (float* levels = light)
                    Check(Native.mst_recorder_set_map(Handle, scratch.Texts(rows), Length(rows), map.TileSize,
                                                      scratch.Vector(map.Origin), levels, Length(light)));
        }

        /// <summary>Adds a floor of the map's size above the others, at `height` along the up axis.</summary>
        public void AddFloor(string[] rows, float height, float[] light = null)
        {
            using (var scratch = Scratch.Open())
                fixed (float* levels = light)
                    Check(Native.mst_recorder_add_floor(Handle, scratch.Texts(rows), Length(rows), height, levels,
                                                        Length(light)));
        }

        /// <summary>How far the page draws the light of each agent with the tag Lamp, in the game's units.</summary>
        public void SetLampRadius(float radius) => Check(Native.mst_recorder_set_lamp_radius(Handle, radius));

        /// <summary>The walls of the floor at `height` along the up axis. They replace its earlier ones.</summary>
        public void SetWalls(MstWall[] walls, float height = 0)
        {
            fixed (MstWall* first = walls) Check(Native.mst_recorder_set_walls(Handle, first, Length(walls), height));
        }

        /// <summary>The name that the replay shows from the next sample, in place of the agent's own label.</summary>
        public void SetLabel(ulong agent, string label)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_recorder_set_label(Handle, agent, scratch.Text(label)));
        }

        /// <summary>A line of the game's own on the timeline, at the time of the latest sample.</summary>
        public void AddNote(string note, ulong agent = 0)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_recorder_add_note(Handle, scratch.Text(note), agent));
        }

        /// <summary>The recording so far. Recording may go on.</summary>
        public byte[] Save() =>
            ReadBytes((first, capacity, size) => Native.mst_recorder_save(Handle, first, capacity, size));

        /// <summary>It is written whole or not at all.</summary>
        public void SaveFile(string path)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_recorder_save_file(Handle, scratch.Text(path)));
        }
    }
}
