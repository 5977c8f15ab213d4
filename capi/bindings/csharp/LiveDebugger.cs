using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Serves a World to a browser, on 127.0.0.1 only. Use it on the World's thread. The library mindstack_debugger is
    /// loaded when the first one is made, so a game that makes none can ship without it.
    /// </summary>
    public sealed unsafe class LiveDebugger : IDisposable
    {
        /// <summary>For calls to NativeDebugger.</summary>
        public MstDebuggerHandle Handle { get; }

        /// <summary>For calls to Native, such as mst_monitor_request. It is disposed of with this object.</summary>
        public MstMonitorHandle Monitor { get; }

        /// <summary>The page to open. Whoever has this can read the definitions and change the World.</summary>
        public string Address { get; }

        /// <summary>How often the browser has reloaded the World. Each time, the game's Snapshots go stale.</summary>
        public ulong Reloads
        {
            get
            {
                ulong reloads;
                Check(Native.mst_monitor_get_reloads(Monitor, &reloads));
                return reloads;
            }
        }

        /// <summary>
        /// `port` is from 1 to 65,535, or 0 for any that is free. One that is taken throws. In a World with more than
        /// `fullDetailAgents`, by default 200, only those that are followed are shown in full. `maxBytes` of the
        /// stream, at least 65,536 and by default 32 MiB, are kept for a browser that falls behind.
        /// </summary>
        public LiveDebugger(int port = 0, string title = null, uint? fullDetailAgents = null, ulong? maxBytes = null)
        {
            if (port < 0 || port > ushort.MaxValue)
                throw new ArgumentOutOfRangeException(nameof(port), "it must be from 0 to 65,535");
            MstMonitorDef def;
            MstDebuggerHandle handle;
            // This call also loads the main library, without which the system may not be able to load the debugger's.
            Check(Native.mst_monitor_def_init(&def, (UIntPtr)sizeof(MstMonitorDef)));
            def.FullDetailAgents = fullDetailAgents ?? def.FullDetailAgents;
            def.MaxBytes = maxBytes ?? def.MaxBytes;
            fixed (byte* text = ToUtf8(title))
            {
                if (text != null) def.Title = text;
                Check(NativeDebugger.mst_debugger_start((uint)port, &def, out handle));
            }
            Handle = handle;
            Monitor = new LentMonitor(handle);
            byte* address;
            Check(NativeDebugger.mst_debugger_get_address(handle, &address));
            Address = FromUtf8(address);
            GC.KeepAlive(handle);
        }

        /// <summary>Closes the port.</summary>
        public void Dispose()
        {
            Monitor.Dispose();
            Handle.Dispose();
        }

        /// <summary>
        /// Call it once a frame, also while the game is paused, and tick only if it returns true. It makes no garbage.
        /// </summary>
        public bool Serve(World world)
        {
            uint shouldTick;
            Check(NativeDebugger.mst_debugger_serve(Handle, NotNull(world, nameof(world)).Handle, &shouldTick));
            return shouldTick != 0;
        }

        /// <summary>The walls of the floor at `height` along the up axis. They replace its earlier ones.</summary>
        public void SetWalls(MstWall[] walls, float height = 0)
        {
            fixed (MstWall* first = walls)
                Check(Native.mst_monitor_set_walls(Monitor, first, Length(walls), height));
        }

        public void SetMap(TileBackdrop map)
        {
            string[] rows = NotNull(map, nameof(map)).Rows;
            float[] light = map.Light;
            using (var scratch = Scratch.Open())
                fixed (float* levels = light)
                    Check(Native.mst_monitor_set_map(Monitor, scratch.Texts(rows), Length(rows), map.TileSize,
                                                     scratch.Vector(map.Origin), levels, Length(light)));
        }

        /// <summary>Adds a floor of the map's size above the others, at `height` along the up axis.</summary>
        public void AddFloor(string[] rows, float height, float[] light = null)
        {
            using (var scratch = Scratch.Open())
                fixed (float* levels = light)
                    Check(Native.mst_monitor_add_floor(Monitor, scratch.Texts(rows), Length(rows), height, levels,
                                                       Length(light)));
        }

        /// <summary>How far the page draws the light of each agent with the tag Lamp, in the game's units.</summary>
        public void SetLampRadius(float radius) => Check(Native.mst_monitor_set_lamp_radius(Monitor, radius));

        /// <summary>A line of the host's own on the timeline. It is dropped unless a browser is attached.</summary>
        public void AddNote(string note, ulong agent = 0)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_monitor_add_note(Monitor, scratch.Text(note), agent));
        }

        // The monitor belongs to the debugger, so this handle keeps the debugger alive instead of freeing anything.
        sealed class LentMonitor : MstMonitorHandle
        {
            readonly MstDebuggerHandle owner;

            public LentMonitor(MstDebuggerHandle owner)
            {
                IntPtr monitor;
                bool isHeld = false;
                Check(NativeDebugger.mst_debugger_get_monitor(owner, &monitor));
                owner.DangerousAddRef(ref isHeld);
                this.owner = owner;
                SetHandle(monitor);
            }

            protected override bool ReleaseHandle()
            {
                owner.DangerousRelease();
                return true;
            }
        }
    }
}
