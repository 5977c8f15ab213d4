using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Agents and their time, for one thread at a time. A bulk method uses the first `count` items of its arrays, and
    /// returns false if it skipped removed agents, which read as zeros. A method that fills a `ref` array returns how
    /// many items it wrote, and first replaces an array that is null or too short. Only that, and returning a string,
    /// an array or another object, makes garbage. If the game's code throws in a callback, the call finishes and then
    /// throws the first such exception.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        delegate int Maker(MstHostDef* host, out MstWorldHandle made);

        readonly MstWorldHandle handle;
        readonly Delegate answerer;
        readonly Host host;

        /// <summary>For calls to Native.</summary>
        public MstWorldHandle Handle => handle;

        /// <summary>Change its fields, and give it to the constructor.</summary>
        public static MstSettingsDef DefaultSettings()
        {
            MstSettingsDef settings;
            Check(Native.mst_settings_def_init(&settings, (UIntPtr)sizeof(MstSettingsDef)));
            return settings;
        }

        /// <summary>Links the library, and reports every name that is unknown. Create has more options.</summary>
        public World(Library library, MstSettingsDef? settings = null, QueryAnswerer answerer = null, int threads = 1)
            : this(new HostOptions { Answerer = answerer, Threads = threads }, NewWorld(library, settings)) { }

        /// <summary>As the constructor, with all the options. `host` may be null.</summary>
        public static World Create(Library library, HostOptions host, MstSettingsDef? settings = null) =>
            new World(host, NewWorld(library, settings));

        World(HostOptions options, Maker make)
        {
            options = options ?? new HostOptions();
            answerer = (Delegate)options.Answerer ?? options.FullAnswerer;
            host = new Host(answerer);
            MstHostDef def = Host.Define(options);
            MstSettingsDef limits = options.SaveLimits.GetValueOrDefault();
            if (options.SaveLimits.HasValue) def.SaveLimits = &limits;
            try
            {
                using (var user = new Offer(host))
                {
                    def.User = user.Pointer;
                    user.Settle(make(&def, out handle));
                }
                host.Workers.Start(options.Threads - 1);
            }
            catch
            {
                // A State's Restore may have thrown although the World was made. That is the exception to report.
                handle?.Dispose();
                Callback.Take();
                throw;
            }
        }

        static Maker NewWorld(Library library, MstSettingsDef? settings) => (MstHostDef* host,
                                                                             out MstWorldHandle made) =>
        {
            MstSettingsDef chosen = settings ?? DefaultSettings();
            if (chosen.Size == 0)
                throw new MindstackException(Mst.InvalidArgument, "settings must come from World.DefaultSettings()");
            return Native.mst_world_create(NotNull(library, nameof(library)).Handle, &chosen, host, out made);
        };

        /// <summary>Every State exits. Inside one of this World's callbacks, that happens when the call ends.</summary>
        public void Dispose()
        {
            host.IsDisposedOf = true;
            handle.Dispose();
            Callback.Take()?.Throw();
        }

        /// <summary>Advances the clock by `dt` seconds, and has every agent that is due think once.</summary>
        public void Tick(double dt)
        {
            Check(Native.mst_world_tick(handle, dt));
            GC.KeepAlive(this);
        }

        /// <summary>In seconds.</summary>
        public double Time
        {
            get
            {
                double time;
                Check(Native.mst_world_get_time(handle, &time));
                return time;
            }
        }

        /// <summary>How many agents there are, and how many rows wait.</summary>
        public MstWorldInfo GetInfo()
        {
            MstWorldInfo info;
            Check(Native.mst_world_get_info(handle, &info, (UIntPtr)sizeof(MstWorldInfo)));
            return info;
        }

        public MstSettingsDef GetSettings()
        {
            MstSettingsDef settings = DefaultSettings();
            Check(Native.mst_world_get_settings(handle, &settings));
            return settings;
        }

        /// <summary>From linking.</summary>
        public DefinitionProblem[] GetWarnings()
        {
            MstDiagnostic[] rows = null;
            UIntPtr count;
            while (true)
                fixed (MstDiagnostic* first = rows)
                    if (Fits(Native.mst_world_warnings(handle, first, Length(rows), &count), &count, ref rows))
                        return Converted(rows, count, row => new DefinitionProblem(row));
        }

        /// <summary>Like Interop.Symbol, and makes the name known to traces and to Text.</summary>
        public ulong Symbol(string name)
        {
            ulong symbol;
            using (var scratch = Scratch.Open()) Check(Native.mst_world_symbol(handle, scratch.Text(name), &symbol));
            return symbol;
        }

        /// <summary>"" for a symbol that the World has not met.</summary>
        public string Text(ulong symbol)
        {
            byte* text;
            Check(Native.mst_world_text(handle, symbol, &text));
            string copy = FromUtf8(text);
            GC.KeepAlive(handle); // The text is the World's.
            return copy;
        }

        /// <summary>With a null archetype, the agent has no Mind. `key` is the host's own number, or 0.</summary>
        public ulong Spawn(string archetype, MstVec3 position, ulong key = 0, MstVec3[] route = null)
        {
            ulong agent;
            SpawnRows(archetype, new MstSpawnDef { Positions = &position, Keys = &key }, route, null, &agent, One);
            return agent;
        }

        /// <summary>`archetype` may also name a State. The agent's first State is entered at once.</summary>
        public ulong Spawn(string archetype, MstVec3 position, SpawnOptions options, ulong key = 0)
        {
            ulong agent;
            MstVec3 facing = (options?.Facing).GetValueOrDefault();
            var rows = new MstSpawnDef { Positions = &position, Keys = &key };
            if (options?.Facing != null) rows.Facings = &facing;
            SpawnRows(archetype, rows, options?.Route, options, &agent, One);
            return agent;
        }

        /// <summary>Spawns one at each position, and writes their ids to `agents`.</summary>
        public void SpawnMany(string archetype, ulong[] agents, MstVec3[] positions, int count, ulong[] keys = null,
                              SpawnOptions options = null)
        {
            UIntPtr length = Rows(agents, keys ?? agents, positions, count);
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents, keyRows = keys)
                fixed (MstVec3* places = positions)
                {
                    var rows = new MstSpawnDef { Positions = places, Keys = keyRows };
                    if (options?.Facing != null)
                    {
                        rows.Facings = (MstVec3*)scratch.Room(count, sizeof(MstVec3));
                        for (int row = 0; row < count; ++row) rows.Facings[row] = options.Facing.Value;
                    }
                    SpawnRows(archetype, rows, options?.Route, options, ids, length);
                }
        }

        void SpawnRows(string archetype, MstSpawnDef rows, MstVec3[] route, SpawnOptions options, ulong* agents,
                       UIntPtr count)
        {
            MstSpawnDef def;
            Check(Native.mst_spawn_def_init(&def, (UIntPtr)sizeof(MstSpawnDef)));
            string[] tags = options?.Tags;
            using (var scratch = Scratch.Open())
                fixed (MstVec3* points = route)
                {
                    def.Positions = rows.Positions;
                    def.Facings = rows.Facings;
                    def.Keys = rows.Keys;
                    def.Route = points;
                    def.RouteCount = (uint)Length(route);
                    def.Faction = scratch.Text(options?.Faction);
                    def.Tags = scratch.Texts(tags);
                    def.TagCount = (uint)Length(tags);
                    def.Values = scratch.Numbers(options?.Values, out def.ValueCount);
                    Check(Native.mst_world_spawn(handle, scratch.Text(archetype), &def, agents, count));
                }
        }

        /// <summary>Its States exit, and what those send is delivered, before it goes.</summary>
        public bool Remove(ulong agent) => Check(Native.mst_world_remove(handle, &agent, One));

        public bool Remove(ulong[] agents, int count)
        {
            fixed (ulong* ids = agents) return Check(Native.mst_world_remove(handle, ids, Rows(agents, count)));
        }

        /// <summary>
        /// Its States exit, and the new archetype's first is entered. It keeps its id, key, place, values and
        /// blackboard.
        /// </summary>
        public bool SetArchetype(ulong agent, string archetype)
        {
            using (var scratch = Scratch.Open())
                return Check(Native.mst_world_set_archetype(handle, &agent, One, scratch.Text(archetype)));
        }

        public bool SetArchetypes(ulong[] agents, string archetype, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                    return Check(Native.mst_world_set_archetype(handle, ids, Rows(agents, count),
                                                                scratch.Text(archetype)));
        }

        public bool IsAlive(ulong agent)
        {
            uint isAlive;
            Check(Native.mst_world_is_alive(handle, agent, &isAlive));
            return isAlive != 0;
        }

        public int GetAgents(ref ulong[] agents)
        {
            UIntPtr count;
            for (var room = agents; ; room = agents)
                fixed (ulong* first = room)
                    if (Fits(Native.mst_world_agents(handle, first, Length(room), &count), &count, ref agents))
                        return (int)count;
        }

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
            using (var scratch = Scratch.Open()) Check(Native.mst_world_set_label(handle, agent, scratch.Text(label)));
        }

        public string GetLabel(ulong agent) =>
            ReadText((first, capacity, size) => Native.mst_world_get_label(handle, agent, first, capacity, size));

        /// <summary>
        /// Adds `offset` to every place that the World keeps. States and Tasks in C# are told through ShiftOrigin.
        /// </summary>
        public void ShiftOrigin(MstVec3 offset) => Check(Native.mst_world_shift_origin(handle, &offset));
    }
}
