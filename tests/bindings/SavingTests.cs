// Saves, rollback, reloading and groups, with States in C#.
using System;
using System.IO;
using Mindstack;
using static Checks;

static class SavingTests
{
    sealed class Hoard : CodeState
    {
        public static Hoard Latest;
        public static bool ReadsMore;

        public string Words = "";
        public ulong Friend, Task;
        public MstVec3 Place;
        int thoughts;

        public Hoard() { Latest = this; }

        public override void Think(StateContext context) => context.Agent.SetValue("count", ++thoughts);
        public override void ShiftOrigin(MstVec3 offset) => Place.X += offset.X;
        public override void Enter(StateContext context) => Task = context.PushTask("action", "wave");

        public override void Save(SaveWriter writer)
        {
            writer.WriteInt(thoughts);
            writer.WriteString(Words);
            writer.WriteAgent(Friend);
            writer.WriteTask(Task);
            writer.WriteVec3(Place);
            writer.WriteBool(true);
            writer.WriteLong(long.MinValue);
            writer.WriteFloat(0.5f);
            writer.WriteDouble(0.1);
            writer.WriteSymbol(ulong.MaxValue);
        }

        public override void Restore(SaveReader reader)
        {
            thoughts = reader.ReadInt();
            Words = reader.ReadString();
            Friend = reader.ReadAgent();
            Task = reader.ReadTask();
            Place = reader.ReadVec3();
            Require(reader.ReadBool() && reader.ReadLong() == long.MinValue && reader.ReadFloat() == 0.5f &&
                    reader.ReadDouble() == 0.1 && reader.ReadSymbol() == ulong.MaxValue, "each type comes back");
            Same(0, reader.Remaining);
            if (ReadsMore) reader.ReadInt();
        }
    }

    static Library Hoarders()
    {
        Library library = Define("archetypes = { hoarder = { ai_type = Hoard; values = { count = 0; }; }; };");
        library.AddState("Hoard", () => new Hoard());
        return library;
    }

    static void InAFolder(Action<string> use)
    {
        string folder = Directory.CreateDirectory("Zoë " + Guid.NewGuid()).FullName;
        try { use(folder); }
        finally { Directory.Delete(folder, true); }
    }

    public static void ALoadedWorldGoesOnTheSame() => InAFolder(folder =>
    {
        Library library = Hoarders();
        using (var world = new World(library))
        {
            ulong agent = world.Spawn("hoarder", Origin);
            Hoard.Latest.Words = "größe";
            world.ShiftOrigin(AtX(3));
            Play(world, 3);
            byte[] buffer = null, save = world.Save();
            Same(save.Length, world.Save(ref buffer));
            world.SaveFile(Path.Combine(folder, "a.save"));
            using (World loaded = World.LoadFile(library, Path.Combine(folder, "a.save")))
            {
                Require(Hoard.Latest.Words == "größe" && Hoard.Latest.Place.X == 3, "the fields come back");
                Same("", world.FirstDifference(loaded));
                Play(loaded, 1);
                Same(4f, loaded.GetValue(agent, "count"));
                Mentions(world.FirstDifference(loaded), "here");
                loaded.LoadInPlace(save);
                Same(world.StateHash(), loaded.StateHash());
            }
        }
    });

    public static void ARecordThatNoLongerFitsIsReported()
    {
        using (var world = new World(Hoarders()))
        {
            world.Spawn("hoarder", Origin);
            Hoard.ReadsMore = true;
            using (World loaded = World.Load(Hoarders(), world.Save()))
            {
                loaded.GetLoadReport(out string notes);
                Mentions(notes, "Hoard");
            }
            Hoard.ReadsMore = false;
        }
    }

    sealed class Counter : CodeState
    {
        int thoughts;

        public override void Think(StateContext context) => context.Agent.SetValue("count", ++thoughts);
        public override void Save(SaveWriter writer) => writer.WriteInt(thoughts);
        public override void Restore(SaveReader reader) => thoughts = reader.ReadInt();
    }

    // As in C++ and Rust, bytes that Restore leaves unread are skipped.
    public static void AStateThatHasLostItsLastFieldsLoadsAnOlderRecord()
    {
        Library later = Hoarders();
        later.AddState("Hoard", () => new Counter());
        using (var world = new World(Hoarders()))
        {
            ulong agent = world.Spawn("hoarder", Origin);
            Play(world, 3);
            using (World loaded = World.Load(later, world.Save()))
            {
                loaded.GetLoadReport(out string notes);
                Require(notes.StartsWith("the code of 'Hoard' did not read all"), notes);
                Play(loaded, 1);
                Same(4f, loaded.GetValue(agent, "count"));
            }
        }
    }

    sealed class Forgetful : CodeState
    {
        int thoughts;

        public override void Think(StateContext context) => ++thoughts;
        public override void Save(SaveWriter writer) => writer.WriteInt(thoughts);
    }

    public static void TheHashShowsAFieldThatRestoreForgets()
    {
        var library = new Library();
        library.AddState("Forgetful", () => new Forgetful());
        using (var world = new World(library))
        using (var snapshot = new Snapshot())
        {
            world.Spawn("Forgetful", Origin);
            Play(world, 2);
            world.TakeSnapshot(snapshot);
            ulong hash = world.StateHash();
            world.Restore(snapshot);
            Require(world.StateHash() != hash, "the hash differs");
        }
    }

    public static void ARollbackPlaysTheSameAgain()
    {
        using (var world = new World(Hoarders()))
        using (var snapshot = new Snapshot())
        {
            ulong agent = world.Spawn("hoarder", Origin);
            Play(world, 2);
            world.TakeSnapshot(snapshot);
            Play(world, 3);
            ulong hash = world.StateHash();
            world.Restore(snapshot);
            Require(snapshot.Size > 0 && world.Time == 0.25 && world.GetValue(agent, "count") == 2, "it has gone back");
            Play(world, 3);
            Same(hash, world.StateHash());
            world.Reload();
            Throws<MindstackException>(() => world.Restore(snapshot));
        }
    }

    public static void AGroupKeepsItsIdsInAnotherWorld()
    {
        using (var here = new World(Hoarders()))
        using (var there = new World(Hoarders()))
        {
            ulong[] group = { here.Spawn("hoarder", Origin, 1), here.Spawn(null, Origin, 2) };
            Hoard.Latest.Friend = group[1];
            Play(here, 1);
            Drain(here);
            there.SpawnMany(null, new ulong[5], new MstVec3[5], 5);
            ulong[] arrived = there.ImportAgents(here.ExportAgents(group, 2));
            Require(arrived.Length == 2 && arrived[1] != group[1] && Hoard.Latest.Friend == arrived[1], "ids follow");
            MstCommand[] open = null;
            Same(1, there.GetOpenHostTasks(ref open));
            Same(open[0].Task, Hoard.Latest.Task);
        }
    }

    public static void EditsAreReloaded() => InAFolder(folder =>
    {
        string path = Path.Combine(folder, "dogAI.plist");
        File.WriteAllText(path, "{ GLOBAL = { UPDATE = (bark); }; }");
        var library = new Library();
        library.Load(folder);
        using (var world = new World(library))
        {
            world.Spawn("dogAI.plist", Origin, 1);
            Same(0, library.Refresh().Length);
            File.WriteAllText(path, "{ GLOBAL = { UPDATE = (growl); }; }");
            Mentions(library.Refresh()[0], "dogAI.plist");
            world.Reload();
            Play(world, 1);
            Same("growl1", Drain(world));

            Library variant = library.Variant();
            variant.LoadText("dogAI.plist", "{ GLOBAL = { UPDATE = (yap); }; }");
            world.ReloadFrom(variant);
            Play(world, 1);
            Same("yap1", Drain(world));
            Mentions(library.ToJson("machines", "dogAI.plist"), "growl");
            library.Forget(folder);
            Require(Array.IndexOf(library.GetNames("machines"), "dogAI.plist") < 0, "the folder is forgotten");
        }
    });

    sealed class Toggle : CodeState
    {
        static ulong[] near;
        static readonly string[] Tags = { "Player" };
        int thoughts;

        public override void Enter(StateContext context) =>
            context.PushTask("action", "Blink", new Arguments { Text = "twice", Position = Origin });

        public override void Think(StateContext context)
        {
            AgentContext agent = context.Agent;
            agent.SetValue("count", agent.GetValue("count") + agent.GetNeighborsWith(ref near, Tags));
            agent.Post(agent.Self, "HELLO", new MstPayload { Number = 1 });
            agent.Command("nod");
            if (++thoughts == 2) context.SwitchState("Toggle");
        }

        public override void Save(SaveWriter writer) => writer.WriteInt(thoughts);
        public override void Restore(SaveReader reader) => thoughts = reader.ReadInt();

        public override bool TryReset()
        {
            thoughts = 0;
            return true;
        }
    }

    sealed class Blink : CodeTask
    {
        public override TaskProgress Think(TaskContext context) =>
            context.Text == Interop.Symbol("twice") ? TaskProgress.Succeeded : throw new InvalidOperationException();

        public override bool TryReset() => true;
    }

    public static void AWarmFrameWithARollbackMakesNoGarbage()
    {
        Library library = Define(@"
            archetypes = { toggler = { ai_type = Toggle; values = { count = 0; }; neighbor_radius = 5;
                                       blackboard = (post); }; };
            brains = { Wonder = { behaviours = { wait = { considerations = ({ input = doubt; }); }; }; }; };");
        int nods = 0;
        library.AddState("Toggle", () => new Toggle());
        library.AddTask("Blink", () => new Blink());
        library.AddCommand("nod", (agent, row) => ++nods);
        library.AddInput("doubt", row => 1);
        using (var world = new World(library))
        using (var snapshot = new Snapshot())
        {
            var player = new SpawnOptions { Tags = new[] { "Player" } };
            ulong toggler = world.Spawn("toggler", Origin);
            world.Spawn("Wonder", AtX(1), player);
            MstStateInfo[] stack = null;
            Action frames = () =>
            {
                for (int frame = 0; frame < 100; ++frame)
                {
                    world.TakeSnapshot(snapshot);
                    world.Tick(0.125);
                    world.Restore(snapshot);
                    world.Tick(0.125);
                    world.Remember(toggler, "post", position: Origin);
                    world.GetStack(toggler, ref stack);
                    world.Remove(world.Spawn("toggler", Origin, player));
                }
            };
            frames();
            Same(0L, Garbage(frames));
            Require(nods == 400 && world.GetValue(toggler, "count") == 200, "the frames did their work");
            RequireNoEvents(world);
        }
    }

    public static void ThreadsGiveTheSameHashAndNoGarbage()
    {
        const int Crowd = 3000;
        var places = new MstVec3[Crowd];
        for (int i = 0; i < Crowd; ++i) places[i] = new MstVec3(i % 50 * 9, i / 50 * 9, 0);
        Func<int, ulong> play = threads =>
        {
            using (var world = new World(new Library(), threads: threads))
            {
                world.SpawnMany("guard", new ulong[Crowd], places, Crowd);
                world.MakeSound(places[70], 90);
                Action ticks = () => Play(world, 10);
                ticks();
                Same(0L, Garbage(ticks));
                return world.StateHash();
            }
        };
        Same(play(1), play(4));
    }

    static void Main() => RunAll(typeof(SavingTests));
}
