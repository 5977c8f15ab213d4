using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>How much of a sight or a sound gets through, from 0 to 1. It runs inside Tick, on its thread.</summary>
    public delegate float QueryAnswerer(ref MstQuery query);

    /// <summary>
    /// Agents and their time, for one thread at a time. A method makes no garbage unless it is given a string, or
    /// returns a string or an array. A bulk method uses the first `count` items of its arrays, and returns false if it
    /// skipped removed agents.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        // Static, because IL2CPP can call back no other kind; in fields, so that they are never collected.
        static readonly MstAnswerFn answerCallback = Answer;
        static readonly MstReleaseFn releaseCallback = Release;

        readonly MstWorldHandle handle;
        readonly QueryAnswerer answerer;
        ExceptionDispatchInfo thrownByAnswerer;
        readonly byte[] shortName = new byte[256];

        /// <summary>For calls to Native.</summary>
        public MstWorldHandle Handle => handle;

        /// <summary>Change its fields, and give it to the constructor.</summary>
        public static MstSettingsDef DefaultSettings()
        {
            MstSettingsDef settings;
            Check(Native.mst_settings_def_init(&settings, (UIntPtr)sizeof(MstSettingsDef)));
            return settings;
        }

        public World(Library library, MstSettingsDef? settings = null, QueryAnswerer answerer = null, int threads = 1)
        {
            this.answerer = answerer;
            MstSettingsDef chosen = settings ?? DefaultSettings();
            MstHostDef host = MakeHost(threads);
            try { Check(Native.mst_world_create(library.Handle, &chosen, &host, out handle)); }
            catch { Release(host.User); throw; }
        }

        /// <summary>From what Save returned. Its agents keep their ids. See GetLoadReport and OpenHostTasks.</summary>
        public static World FromSave(Library library, byte[] save, QueryAnswerer answerer = null, int threads = 1) =>
            new World(save, library, answerer, threads);

        World(byte[] save, Library library, QueryAnswerer answerer, int threads)
        {
            this.answerer = answerer;
            var size = (UIntPtr)save.Length;
            MstHostDef host = MakeHost(threads);
            fixed (byte* bytes = save)
            {
                try { Check(Native.mst_world_create_from_save(library.Handle, bytes, size, &host, out handle)); }
                catch { Release(host.User); throw; }
            }
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Advances by `dt` seconds. If the answerer throws, the tick finishes and then throws that.</summary>
        public void Tick(double dt)
        {
            int status = Native.mst_world_tick(handle, dt);
            ExceptionDispatchInfo thrown = thrownByAnswerer;
            thrownByAnswerer = null;
            thrown?.Throw();
            Check(status);
        }

        /// <summary>With a null archetype, the agent has no Mind. `key` is the host's own number, or 0.</summary>
        public ulong Spawn(string archetype, MstVec3 position, ulong key = 0, MstVec3[] route = null)
        {
            MstSpawnDef def;
            ulong agent;
            Check(Native.mst_spawn_def_init(&def, (UIntPtr)sizeof(MstSpawnDef)));
            fixed (byte* name = ToUtf8(archetype))
            fixed (MstVec3* points = route)
            {
                def.Positions = &position;
                def.Keys = &key;
                def.Route = points;
                def.RouteCount = (uint)(route?.Length ?? 0);
                Check(Native.mst_world_spawn(handle, name, &def, &agent, One));
            }
            return agent;
        }

        public bool Remove(ulong agent) => Check(Native.mst_world_remove(handle, &agent, One));

        /// <summary>The agent with that key, or 0.</summary>
        public ulong Find(ulong key)
        {
            ulong agent;
            Check(Native.mst_world_find(handle, key, &agent));
            return agent;
        }

        /// <summary>What events, replays and the debugger call the agent: up to 1,024 bytes, or "" for none.</summary>
        public void SetLabel(ulong agent, string label)
        {
            fixed (byte* text = ToUtf8(label)) Check(Native.mst_world_set_label(handle, agent, text));
        }

        public string GetLabel(ulong agent)
        {
            UIntPtr size;
            Check(Native.mst_world_get_label(handle, agent, null, UIntPtr.Zero, &size));
            fixed (byte* text = new byte[(int)size])
            {
                Check(Native.mst_world_get_label(handle, agent, text, size, &size));
                return FromUtf8(text);
            }
        }

        public bool SetTag(ulong agent, string tag, bool present = true)
        {
            fixed (byte* name = ToUtf8(tag))
                return Check(Native.mst_world_set_tags(handle, &agent, One, name, present ? 1u : 0u));
        }

        public bool SetFacing(ulong agent, MstVec3 facing) =>
            Check(Native.mst_world_set_facings(handle, &agent, One, &facing, Packed));

        public bool SetFacings(ulong[] agents, MstVec3[] facings, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = facings)
                return Check(Native.mst_world_set_facings(handle, ids, Rows(agents, facings, count), rows, Packed));
        }

        public bool SetPositions(ulong[] agents, MstVec3[] positions, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = positions)
                return Check(Native.mst_world_set_positions(handle, ids, Rows(agents, positions, count), rows, Packed));
        }

        public bool GetPositions(ulong[] agents, MstVec3[] positions, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = positions)
                return Check(Native.mst_world_get_positions(handle, ids, Rows(agents, positions, count), rows, Packed));
        }

        /// <summary>How well each is lit: 0 is unseen, and 1, the default, is full light.</summary>
        public bool SetLights(ulong[] agents, float[] lights, int count)
        {
            fixed (ulong* ids = agents)
            fixed (float* rows = lights)
                return Check(Native.mst_world_set_lights(handle, ids, Rows(agents, lights, count), rows, Packed));
        }

        public bool GetAlertLevels(ulong[] agents, double[] levels, int count)
        {
            fixed (ulong* ids = agents)
            fixed (double* rows = levels)
                return Check(Native.mst_world_get_alert_levels(handle, ids, Rows(agents, levels, count), rows, Packed));
        }

        /// <summary>Each agent's top State.</summary>
        public bool GetTopStates(ulong[] agents, MstStateInfo[] states, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstStateInfo* rows = states)
                return Check(Native.mst_world_get_top_states(handle, ids, Rows(agents, states, count), rows, Packed));
        }

        /// <summary>To the agent's inbox. `message` is from Symbol.</summary>
        public bool Post(ulong agent, ulong message, MstPayload payload = default(MstPayload))
        {
            var row = new MstMessage { Name = message, Payload = payload };
            return Check(Native.mst_world_post(handle, &agent, One, &row, One));
        }

        /// <summary>A noise of `loudness` decibels, heard in the next tick.</summary>
        public void MakeSound(MstVec3 position, float loudness, ulong source = 0) =>
            Check(Native.mst_world_make_sound(handle, &position, loudness, source, null, 0));

        /// <summary>
        /// Tells the agent of what only the host can know, such as a "body". It makes no garbage for a `kind` of up to
        /// 80 characters. The payload's Position counts only with HasPosition = 1. `weight` replaces the kind's.
        /// </summary>
        public void RaiseStimulus(ulong agent, string kind, MstPayload payload = default(MstPayload),
                                  float? weight = null)
        {
            float given = weight.GetValueOrDefault();
            fixed (byte* name = ToReusedUtf8(kind))
                Check(Native.mst_world_raise_stimulus(handle, agent, name, &payload, weight.HasValue ? &given : null));
        }

        /// <summary>Takes the oldest rows, and returns how many. Call it until that is less than the length.</summary>
        public int DrainCommands(MstCommand[] rows)
        {
            UIntPtr count;
            fixed (MstCommand* first = rows)
                Check(Native.mst_world_drain_commands(handle, first, (UIntPtr)rows.Length, &count));
            return (int)count;
        }

        /// <summary>Takes the oldest fault or other event, as a line for a log; null if there is none.</summary>
        public string NextEvent()
        {
            MstEvent row;
            UIntPtr count;
            Check(Native.mst_world_drain_events(handle, &row, One, &count));
            return count == One ? FromUtf8(row.Text) : null;
        }

        /// <summary>Reports how a host task ended. A late report is ignored.</summary>
        public void FinishTask(ulong task, bool succeeded = true)
        {
            int outcome = succeeded ? Mst.OutcomeSucceeded : Mst.OutcomeFailed;
            Check(Native.mst_world_finish_task(handle, task, (uint)outcome));
        }

        /// <summary>The rows with which to restart the host tasks that are under way, after a load.</summary>
        public MstCommand[] OpenHostTasks()
        {
            UIntPtr count;
            Check(Native.mst_world_open_host_tasks(handle, null, UIntPtr.Zero, &count));
            var rows = new MstCommand[(int)count];
            fixed (MstCommand* first = rows) Check(Native.mst_world_open_host_tasks(handle, first, count, &count));
            return rows;
        }

        /// <summary>Like Interop.Symbol, and makes the name known to traces and to Text.</summary>
        public ulong Symbol(string name)
        {
            ulong symbol;
            fixed (byte* text = ToUtf8(name)) Check(Native.mst_world_symbol(handle, text, &symbol));
            return symbol;
        }

        /// <summary>"" for a symbol that the World has not met.</summary>
        public string Text(ulong symbol)
        {
            byte* text;
            Check(Native.mst_world_text(handle, symbol, &text));
            return FromUtf8(text);
        }

        public byte[] Save()
        {
            UIntPtr size;
            Check(Native.mst_world_save(handle, null, UIntPtr.Zero, &size));
            var save = new byte[(int)size];
            fixed (byte* bytes = save) Check(Native.mst_world_save(handle, bytes, size, &size));
            return save;
        }

        /// <summary>
        /// What the latest load kept. `notes` has a line for each kind of thing that changed definitions made it drop
        /// or change, or is "". It takes the place of the report's Notes, which is null.
        /// </summary>
        public MstLoadReport GetLoadReport(out string notes)
        {
            MstLoadReport report;
            Check(Native.mst_world_get_load_report(handle, &report, (UIntPtr)sizeof(MstLoadReport)));
            notes = FromUtf8(report.Notes);
            report.Notes = null; // The next call would leave it dangling.
            return report;
        }

        /// <summary>Of all that decides what happens next. It can be compared within one release.</summary>
        public ulong StateHash()
        {
            ulong hash;
            Check(Native.mst_world_state_hash(handle, &hash));
            return hash;
        }

        static UIntPtr One => (UIntPtr)1;
        static UIntPtr Packed => UIntPtr.Zero;

        static UIntPtr Rows(ulong[] agents, Array column, int count)
        {
            if (count < 0 || count > agents.Length || count > column.Length)
                throw new ArgumentOutOfRangeException(nameof(count), "it must be from 0 to the length of both arrays");
            return (UIntPtr)count;
        }

        // For a name that a host may give in every frame. A char takes at most 3 bytes.
        byte[] ToReusedUtf8(string name)
        {
            if (name == null || name.Length > shortName.Length / 3 - 1 || name.IndexOf('\0') >= 0) return ToUtf8(name);
            shortName[Encoding.UTF8.GetBytes(name, 0, name.Length, shortName, 0)] = 0;
            return shortName;
        }

        MstHostDef MakeHost(int threads)
        {
            MstHostDef host;
            Check(Native.mst_host_def_init(&host, (UIntPtr)sizeof(MstHostDef)));
            host.Threads = (uint)threads;
            if (answerer != null) host.AnswerQueries = Marshal.GetFunctionPointerForDelegate(answerCallback);
            host.Release = Marshal.GetFunctionPointerForDelegate(releaseCallback);
            // Weak, or a World that nobody disposes of could never be collected.
            host.User = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak));
            return host;
        }

        [MonoPInvokeCallback(typeof(MstAnswerFn))]
        static int Answer(void* user, MstQuery* queries, float* fractions, UIntPtr count)
        {
            var world = (World)GCHandle.FromIntPtr((IntPtr)user).Target;
            if (world == null) return Mst.Failed;
            try
            {
                for (int i = 0; i < (int)count; ++i)
                {
                    MstQuery query = queries[i];
                    fractions[i] = world.answerer(ref query);
                }
                return Mst.Ok;
            }
            catch (Exception exception) // It must not unwind through native frames.
            {
                world.thrownByAnswerer = world.thrownByAnswerer ?? ExceptionDispatchInfo.Capture(exception);
                return Mst.Failed;
            }
        }

        [MonoPInvokeCallback(typeof(MstReleaseFn))]
        static void Release(void* user) => GCHandle.FromIntPtr((IntPtr)user).Free();
    }
}
