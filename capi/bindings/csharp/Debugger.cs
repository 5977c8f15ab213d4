using System;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Serves a World to a browser, on 127.0.0.1 only. Use it on the World's thread. The library mindstack_debugger is
    /// loaded when the first one is made, so a game that makes none can ship without it.
    /// </summary>
    public sealed unsafe class Debugger : IDisposable
    {
        /// <summary>For calls to NativeDebugger.</summary>
        public MstDebuggerHandle Handle { get; }

        /// <summary>For calls to Native, such as mst_monitor_set_map. It is disposed of with the Debugger.</summary>
        public MstMonitorHandle Monitor { get; }

        /// <summary>The page to open. Whoever has this can read the definitions and change the World.</summary>
        public string Address { get; }

        /// <summary>`port` is from 1 to 65,535, or 0 for any that is free. One that is taken throws.</summary>
        public Debugger(int port = 0, string title = null)
        {
            if (port < 0 || port > ushort.MaxValue)
                throw new ArgumentOutOfRangeException(nameof(port), "it must be from 0 to 65,535");
            MstMonitorDef def;
            MstDebuggerHandle handle;
            Check(Native.mst_monitor_def_init(&def, (UIntPtr)sizeof(MstMonitorDef)));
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
            Check(NativeDebugger.mst_debugger_serve(Handle, world.Handle, &shouldTick));
            return shouldTick != 0;
        }

        /// <summary>The walls of the floor at `height` along the up axis. They replace its earlier ones.</summary>
        public void SetWalls(MstWall[] walls, float height = 0)
        {
            fixed (MstWall* first = walls)
                Check(Native.mst_monitor_set_walls(Monitor, first, (UIntPtr)walls.Length, height));
        }

        /// <summary>A line of the host's own on the timeline. It is dropped unless a browser is attached.</summary>
        public void AddNote(string note, ulong agent = 0)
        {
            fixed (byte* text = ToUtf8(note)) Check(Native.mst_monitor_add_note(Monitor, text, agent));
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
