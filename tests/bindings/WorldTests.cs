// What a game asks of a Library and a World from outside the tick.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Mindstack;
using static Checks;

static class WorldTests
{
    const string Village = @"
        vocabulary = { world_values = { hour = 6; }; relations = (trust); tags = (Fed); };
        factions = { town = {}; wild = {}; };
        archetypes = { dog = { blackboard = (bowl); values = { joy = 1; }; neighbor_radius = 3; ai_type = Wag; };
                       bench = { capacities = { sit = 2; }; ai_type = Stand; }; };
        machines = { Stand = { GLOBAL = { POKE = (creak); }; BROKEN = {}; }; };
        trees = { Wag = { sequence = ({ name = pause; wait = 5; }); }; };";

    static readonly SpawnOptions Player = new SpawnOptions { Tags = new[] { "Player" } };

    static ulong[] TwoDogs(World world)
    {
        var dogs = new ulong[2];
        world.SpawnMany("dog", dogs, new[] { AtX(1), AtX(2) }, 2, new ulong[] { 11, 12 }, new SpawnOptions
        {
            Facing = new MstVec3(0, 1, 0),
            Faction = "town",
            Values = new Dictionary<string, double> { ["joy"] = 4 },
            Route = new[] { AtX(5), AtX(6), AtX(7) },
        });
        return dogs;
    }

    public static void AgentsStartWithTheirOptions()
    {
        using (var world = new World(Define(Village)))
        {
            ulong[] dogs = TwoDogs(world), all = null;
            MstVec3[] route = null;
            Require(world.GetKey(dogs[1]) == 12 && world.GetPosition(dogs[1]).X == 2, "each has its own row");
            Require(world.GetFacing(dogs[1]).Y == 1 && world.GetValue(dogs[1], "joy") == 4, "all share the options");
            Require(world.Text(world.GetFaction(dogs[1])) == "town" && world.GetRoute(dogs[1], ref route) == 3, "too");
            Require(world.GetAgents(ref all) == 2 && world.GetInfo().Agents == 2, "there are two");
            world.SetArchetypes(dogs, "bench", 1);
            Same("bench", world.Text(world.GetArchetypeInfo(dogs[0]).Name));
            world.Remove(dogs, 1);
            Require(!world.SetDormant(dogs, true, 2) && Interop.LastSkippedRows().Single() == 0, "one row is skipped");
        }
    }

    public static void ColumnsAreWrittenAndReadInBulk()
    {
        using (var world = new World(Define(Village)))
        {
            ulong[] dogs = TwoDogs(world), symbols = new ulong[2];
            float[] given = { 0.25f, 0.5f }, read = new float[2];
            var flags = new bool[2];
            var results = new double[2];
            world.SetValues(dogs, "joy", given, 2);
            Require(world.GetValues(dogs, "joy", read, 2) && read.SequenceEqual(given), "values");
            Require(world.Evaluate(dogs, "joy * 4", results, 2) && results[1] == 2, "expressions");
            Same(1.0, world.Evaluate(dogs[0], "target.distance", dogs[1]));
            world.SetLight(dogs[1], 0.75f);
            Require(world.GetLights(dogs, read, 2) && read[1] == 0.75f, "lights");
            world.SetTags(dogs, "Fed", true, 1);
            Require(world.HaveTag(dogs, "Fed", flags, 2) && flags[0] && !flags[1], "tags");
            world.SetFactions(dogs, "wild", 1);
            Require(world.GetFactions(dogs, symbols, 2) && world.Text(symbols[0]) == "wild", "factions");
            world.SetFactionStance("wild", "town", Mst.StanceEnemy);
            Same(Mst.StanceEnemy, world.GetFactionStance("wild", "town"));
            Require(world.GetKeys(dogs, symbols, 2) && symbols[1] == 12, "keys");

            int[] offsets = new int[3], neighbors = null;
            Require(world.GetNeighborRows(dogs, 2, offsets, ref neighbors) == 2 && neighbors[offsets[1]] == 0, "rows");
            Require(world.GetNeighbors(dogs[0], ref symbols) == 1 && symbols[0] == dogs[1], "neighbors");
        }
    }

    public static void OneAgentIsChangedAtATime()
    {
        using (var world = new World(Define(Village)))
        {
            ulong[] dogs = TwoDogs(world), tags = null;
            MstVec3[] vectors = new MstVec3[2];
            world.SetPosition(dogs[0], AtX(9));
            world.SetFaction(dogs[0], null);
            world.SetTag(dogs[0], "Fed");
            Require(world.GetPosition(dogs[0]).X == 9 && world.GetFaction(dogs[0]) == 0, "it has moved and left");
            Require(world.GetTags(dogs[0], ref tags) == 1 && world.Text(tags[0]) == "Fed", "it has one tag");
            world.SetFacing(dogs[0], AtX(-1));
            Require(world.GetFacings(dogs, vectors, 2) && vectors[0].X == -1 && vectors[1].Y == 1, "it has turned");
            world.SetRoute(dogs[0], null);
            Same(0, world.GetRoute(dogs[0], ref vectors));
            world.SetArchetype(dogs[0], "bench");
            Same("Stand", TopState(world, dogs[0]));
            Same(0, world.GetWarnings().Length);
        }
    }

    public static void ThinkingAndAskingAreRationed()
    {
        int thoughts = 0, queries = 0;
        var library = new Library();
        library.AddState("Slow", () => new Scripted { Thinking = context => ++thoughts });
        using (var world = new World(library, answerer: (ref MstQuery query) => ++queries * 0))
        {
            world.SetThinkInterval(new[] { world.Spawn("Slow", Origin) }, 0.5, 1, new[] { 0.5f });
            world.SpawnMany("guard", new ulong[5], new MstVec3[5], 5);
            world.Spawn(null, AtX(4), Player);
            world.SetQueryBudget(1);
            Play(world, 16);
            Same(4, thoughts);
            Same(16, queries);
        }
    }

    public static void TheBlackboardRelationsAndClaimsAreShared()
    {
        using (var world = new World(Define(Village)))
        {
            ulong[] dogs = TwoDogs(world), others = { dogs[1], dogs[0] };
            Same("bowl hour trust joy", string.Join(" ", new[]
            {
                world.GetBlackboardNames(), world.GetWorldValueNames(), world.GetRelationNames(), world.GetValueNames(),
            }.Select(names => world.Text(names.Single()))));
            var held = new[] { new MstRecollection { Agent = dogs[1] }, new MstRecollection() };
            world.Remember(dogs, "bowl", held, 2);
            world.Remember(dogs[1], "bowl", position: AtX(4));
            Require(world.Recall(dogs, "bowl", held, 2) && held[0].Agent == dogs[1] && held[1].Position.X == 4, "bowl");
            Mentions(Throws<MindstackException>(() => world.Recall(dogs[0], "bone")).Message, "bone");
            world.SetWorldValue("hour", 18);
            Same(18.0, world.GetWorldValue("hour"));

            var numbers = new[] { 0.5f, 0 };
            var stances = new int[2];
            MstRelation[] relations = null;
            world.SetRelations(dogs, others, "trust", numbers, 2);
            world.SetRelation(dogs[1], dogs[0], "trust", 0.25f);
            Require(world.GetRelations(dogs, others, "trust", numbers, 2) && numbers[1] == 0.25f, "relations");
            Same(0.5f, world.GetRelation(dogs[0], dogs[1], "trust"));
            world.SetStancesTowards(dogs, others, Mst.StanceEnemy, 2);
            world.SetStanceTowards(dogs[1], dogs[0], Mst.StanceNeutral);
            world.GetStancesTowards(dogs, others, stances, 2);
            Require(stances[0] == Mst.StanceEnemy && stances[1] == Mst.StanceNeutral, "stances");
            Same(2, world.GetRelationsOf(dogs[0], ref relations));

            ulong bench = world.Spawn("bench", Origin);
            MstClaim[] claims = null;
            Same(2L, world.GetCapacity(bench, "sit"));
            Require(world.Claim(dogs[0], bench, "chew") && !world.Claim(dogs[1], bench, "chew"), "one at a time");
            Require(world.GetClaimsOn(bench, ref claims) == 1 && claims[0].Holder == dogs[0], "the first holds it");
            world.ReleaseClaims(dogs[0]);
            Same(0, world.GetClaims(dogs[0], ref claims));
        }
    }

    public static void MessagesWaitOrRunAtOnce()
    {
        using (var world = new World(Define(Village)))
        {
            ulong[] benches = { world.Spawn("bench", Origin, 1), world.Spawn("bench", Origin, 2) };
            MstMessage[] pokes = Array.ConvertAll(new[] { "PAT", "POKE" },
                                                  name => new MstMessage { Name = world.Symbol(name) });
            MstMessage[] inbox = null;
            world.Post(benches, pokes, 2);
            Require(world.GetInbox(benches[1], ref inbox) == 1 && inbox[0].Name == pokes[1].Name, "it waits");
            world.SendPriority(benches, pokes, 2);
            Same("creak2", Drain(world));
            world.ControlMachine(benches[0], "setStateTo: BROKEN");
            Same("BROKEN", world.Text(world.GetTopState(benches[0]).Activity));
        }
    }

    public static void BufferedQueriesDecideWhatIsSeen()
    {
        MstSettingsDef settings = World.DefaultSettings();
        settings.BufferedQueries = 1;
        using (World world = World.Create(new Library(), new HostOptions { ReportsTransitions = true }, settings))
        {
            ulong guard = world.Spawn("guard", Origin), player = world.Spawn(null, AtX(4), Player);
            var queries = new MstQuery[4];
            for (int tick = 0; tick < 2; ++tick)
            {
                Play(world, 1);
                world.AnswerQueries(queries, new float[4], world.DrainQueries(queries));
            }
            Same((uint)Mst.ObstacleBlocked, world.WhyNotSeen(guard, player, out string text).Obstacle);
            Require(text != "" && world.GetAwareness(guard, player) == 0, "a wall hides the player");
            for (int tick = 0; tick < 12; ++tick)
            {
                world.GiveAnswers(queries, new[] { new MstAnswer { Fraction = 1 } }, world.DrainQueries(queries));
                Play(world, 1);
            }
            ulong[] seen = null;
            MstAwareness[] aware = null;
            Require(world.GetSeen(guard, ref seen) == 1 && world.GetAwarenessOf(guard, ref aware) == 1, "he is seen");
            Require(aware[0].Target == player && world.GetMemory(guard).Enemy == player, "and is the enemy");
            var transitions = new MstTransition[32];
            int count = world.DrainTransitions(transitions);
            Require(transitions.Take(count).Any(row => row.Subject == player), "the game is told");
            world.SetSenseScales(guard, 0, 2);
            Same(2f, world.GetSenseScales(guard).Hearing);
            Play(world, 1);
            Same((uint)Mst.ObstacleSensesOff, world.WhyNotSeen(guard, player, out text).Obstacle);
            Same(1u, world.GetSettings().BufferedQueries);
        }
    }

    public static void TheLadderIsClimbedAndExplained()
    {
        using (var world = new World(new Library()))
        {
            world.StartTracing(100);
            ulong guard = world.Spawn("guard", Origin);
            MstRung[] rungs = null;
            MstStateInfo[] stack = null;
            MstTraceRecord[] trace = null;
            Same(5, world.GetRungs(guard, ref rungs));
            world.AddAlert(guard, 1);
            Same(1.0, world.GetAlertLevel(guard));
            world.RaiseAlertTo(guard, rungs[2].Threshold + 1);
            world.SetHome(guard, AtX(8));
            Play(world, 1);
            Require(world.GetAlertIndex(guard) == 2 && world.GetStack(guard, ref stack) == 3, "the third rung");
            Mentions(world.Why(guard), world.Text(rungs[2].State));
            Same(8f, world.GetMemory(guard).Home.X);
            Require(world.GetTrace(ref trace) > 3 && trace[0].Kind == Mst.TraceSpawn, "it starts with the spawn");
            ulong traced = world.GetInfo().TraceCount;
            world.StopTracing();
            world.SetAlertLevels(new[] { guard }, new[] { 0.0 }, 1);
            Play(world, 1);
            Require(world.GetAlertIndex(guard) == 0 && world.GetTrace(ref trace, traced) == 0, "it calms down unseen");
        }
    }

    public static void ATreeShowsItsNodes()
    {
        using (var world = new World(Define(Village)))
        {
            ulong dog = world.Spawn("dog", Origin);
            MstNodeInfo[] running = null;
            Play(world, 1);
            Require(world.GetRunningNodes(dog, ref running) == 2 && world.Text(running[1].Name) == "pause", "it waits");
            Same(2, world.GetNodes("Wag").Length);
        }
    }

    public static void MistakesHaveTheirPlaces()
    {
        var library = new Library();
        Action load = () => library.LoadText("a.plist", "{ mindstack = 1;\n bogus = 1; }");
        DefinitionProblem problem = Throws<MindstackException>(load).Problems[0];
        Require(problem.File == "a.plist" && problem.Line == 2 && problem.Severity == Mst.SeverityError, $"{problem}");
        Mentions(Define("archetypes = { a = { ai_type = Gone; }; };").FindProblems().Single().Message, "Gone");

        byte[] machine = Encoding.UTF8.GetBytes("{ GLOBAL = { UPDATE = (\"setStateTo: FLE\"); }; }");
        DefinitionFile[] files = { new DefinitionFile("raiderAI.plist", machine) };
        LintFinding finding = library.Lint(files).First(each => each.Message.Contains("FLE"));
        Require(finding.Where == "GLOBAL.UPDATE" && finding.EndColumn > finding.Column, finding.ToString());
        var options = new LintOptions { Ignore = new[] { finding.Rule } };
        Require(library.Lint(files, options).All(each => each.Rule != finding.Rule), "a rule can be left out");
        var many = Enumerable.Range(0, 100).Select(n => new DefinitionFile($"a{n}.plist", machine)).ToArray();
        Same(100, library.Lint(many).Count(each => each.Rule == finding.Rule));
    }

    public static void KitsAndShipsLoad()
    {
        var library = new Library();
        int before = library.GetNames("archetypes").Length;
        library.LoadShipdata("shipdata.plist", Encoding.UTF8.GetBytes("{ cobra = { ai_type = \"nullAI.plist\"; }; }"));
        Same(before + 1, library.GetNames("archetypes").Length);
        library.Remove("archetypes", "cobra");
        Same(before, library.GetNames("archetypes").Length);
        library.LoadKit("stealth");
        Require(library.GetNames("archetypes").Length > before, "the kit has archetypes");
    }

    public static void PortableMathAndLongNamesWork()
    {
        ulong stream = 1, same = 1;
        Require(PortableMath.RandomFraction(ref stream) == PortableMath.RandomFraction(ref same) && stream != 1,
                "a stream repeats");
        Same(60.0, Math.Round(PortableMath.Atan2Degrees(PortableMath.SinDegrees(60), PortableMath.CosDegrees(60)), 3));
        Same($"{Mst.VersionMajor}.{Mst.VersionMinor}.{Mst.VersionPatch}", Interop.NativeVersion);
        using (var world = new World(new Library()))
            for (int length = 1350; length < 1380; ++length) // Around the size at which text no longer fits the block.
                Same(new string('€', length), world.Text(world.Symbol(new string('€', length))));
    }

    public static void ASaveCannotRaiseALimitAboveTheHosts()
    {
        MstSettingsDef raised = World.DefaultSettings();
        ++raised.StepBudget;
        using (var library = new Library())
        using (var world = new World(library, raised))
        {
            var host = new HostOptions { SaveLimits = World.DefaultSettings() };
            Same(Mst.BadSave, Throws<MindstackException>(() => World.Load(library, world.Save(), host)).Status);
            host.SaveLimits = raised;
            using (var loaded = World.Load(library, world.Save(), host)) Same(world.StateHash(), loaded.StateHash());
        }
    }

    // test_csharp.py reads the file.
    public static void ARecordingIsWritten()
    {
        using (var world = new World(new Library()))
        using (var recorder = new Recorder("The yard", interval: 0))
        {
            recorder.SetMap(new TileBackdrop { Rows = new[] { "#.", ".." }, Light = new[] { 0, 1, 1, 0.5f } });
            recorder.AddFloor(new[] { "..", "#." }, 3);
            Throws<MindstackException>(() => recorder.AddFloor(new[] { "#" }, 6));
            recorder.SetLampRadius(4);
            Throws<MindstackException>(() => recorder.SetLampRadius(-1));
            recorder.SetWalls(new[] { new MstWall(Origin, AtX(3)) });
            recorder.Sample(world);
            ulong guard = world.Spawn("guard", Origin);
            recorder.SetLabel(guard, "Zoë");
            world.Tick(1);
            recorder.Sample(world);
            recorder.AddNote("A bell rings.", guard);
            recorder.SaveFile("yard.recording");
            Require(recorder.Save().SequenceEqual(File.ReadAllBytes("yard.recording")), "both ways give the same");
            Same(0ul, recorder.LostRecords);
        }
    }

    static void Main() => RunAll(typeof(WorldTests));
}
