// States, Tasks, commands and inputs in C#, and their contexts.
using System.Collections.Generic;
using System.Linq;
using Mindstack;
using static Checks;

static class CodeTests
{
    sealed class Diarist : CodeState
    {
        readonly List<string> diary;
        public bool LetsChildGoOn = true;

        public Diarist(List<string> diary) { this.diary = diary; }

        void Note(StateContext context, string hook, ulong name) => diary.Add($"{hook}:{context.Agent.Text(name)}");

        public override void Enter(StateContext context) => diary.Add("enter");
        public override void Suspend(StateContext context) => diary.Add("suspend");
        public override void Resume(StateContext context, ulong outcome) => Note(context, "resume", outcome);
        public override void Exit(StateContext context) => diary.Add("exit");
        public override void OnSound(StateContext context, MstStimulus sound) => Note(context, "sound", sound.Kind);
        public override void OnStimulus(StateContext context, MstStimulus it) => Note(context, "stimulus", it.Kind);
        public override void OnSightLost(StateContext context, MstStimulus sight) => diary.Add("lost");
        public override bool ChildGoesOn(StateContext context) => LetsChildGoOn;

        public override void OnSight(StateContext context, MstStimulus sight)
        {
            if (sight.IsNew != 0 && context.Agent.NearestSeen() == sight.Subject) diary.Add("sight");
        }

        public override void OnTaskFinished(StateContext context, MstTaskResult result) =>
            Note(context, $"finished{result.Outcome}", result.Name);

        public override void OnMessage(StateContext context, MstMessage message)
        {
            switch (context.Agent.Text(message.Name))
            {
                case "PUSH": context.PushState("Child", new MstPayload { Number = 7 }); break;
                case "WATCH": context.Supervise("Idle"); break;
                case "SWITCH": context.SwitchState("Idle"); break;
                case "WALK": context.PushTask("movement", "walkTo", new Arguments { Position = AtX(4) }); break;
                case "COUNT":
                    context.PushTask("action", "Count", new Arguments { Text = "sheep", Number = 0.25 });
                    break;
                case "COVER": context.PushTask("action", "wave", timeout: 0.125); break;
            }
        }
    }

    sealed class Count : CodeTask
    {
        readonly List<string> diary;

        public Count(List<string> diary) { this.diary = diary; }

        public override void Start(TaskContext context)
        {
            Require(context.Id != 0 && context.Subject == 0 && context.Position == null, "it has what it was given");
            diary.Add($"start:{context.Agent.Text(context.Text)}:{context.Agent.GetTuning("pace")}");
        }

        public override TaskProgress Think(TaskContext context) =>
            context.Elapsed > context.Number ? TaskProgress.Succeeded : TaskProgress.Running;

        public override void Suspend(TaskContext context) => diary.Add("covered");
        public override void Resume(TaskContext context) => diary.Add("uncovered");
        public override void Stop(TaskContext context, int outcome) => diary.Add($"stop{outcome}");
    }

    sealed class Story
    {
        readonly List<string> diary = new List<string>();
        public readonly World World;
        public readonly ulong Agent;
        public readonly Diarist State;

        public Story()
        {
            Library library = Define(@"archetypes = {
                diarist = { ai_type = Diarist; sight = { range = 20; }; hearing = {}; tuning = { pace = 3; };
                            neighbor_radius = 20; watched_tags = (Player); }; };");
            State = new Diarist(diary);
            library.AddState("Diarist", () => State);
            library.AddState("Idle", () => new Scripted());
            library.AddState("Child", () => new Scripted
            {
                Thinking = context => context.EndState($"got{context.EnteredWith.Payload.Number}"),
            });
            library.AddTask("Count", () => new Count(diary), tuning: new Dictionary<string, double> { ["pace"] = 1 });
            World = new World(library);
            Agent = World.Spawn("diarist", Origin, 1);
        }

        public void Tell(string message) => World.SendPriority(Agent, World.Symbol(message));

        public void Expect(int ticks, string entries)
        {
            Play(World, ticks);
            RequireNoEvents(World);
            Same(entries, string.Join(" ", diary));
            diary.Clear();
        }
    }

    public static void AStateIsCoveredAndUncovered()
    {
        var story = new Story();
        story.Tell("PUSH");
        story.Expect(1, "enter suspend resume:got7");
        story.Tell("WATCH");
        story.Expect(2, "suspend");
        story.State.LetsChildGoOn = false;
        story.Expect(1, "resume:preempted");
        story.Tell("SWITCH");
        story.Expect(0, "exit");
        Same("Idle", TopState(story.World, story.Agent));
    }

    public static void AStateSeesAndHears()
    {
        var story = new Story();
        ulong player = story.World.Spawn(null, AtX(3), new SpawnOptions { Tags = new[] { "Player" } });
        story.Expect(2, "enter sight");
        story.World.SetLight(player, 0);
        story.Expect(2, "lost");
        story.World.MakeSound(AtX(1), 80, 0, "crash");
        story.Expect(1, "sound:crash");
        story.World.RaiseStimulus(story.Agent, "body");
        story.Expect(16, "stimulus:body");
    }

    public static void AStateWithoutThoseHooksReactsAsUsual()
    {
        Library library = new Library();
        library.AddState("Idle", () => new Scripted()); // It replaces the stock guard's first rung.
        using (var world = new World(library))
        {
            ulong agent = world.Spawn("guard", Origin);
            Same((uint)Mst.StateCode, world.GetTopState(agent).Kind);
            Same("Idle", TopState(world, agent));
            world.RaiseStimulus(agent, "body");
            Play(world, 16);
            Require(world.GetAlertLevel(agent) > 0, "it is alerted");
        }
    }

    public static void TasksRunInCodeAndOnTheHost()
    {
        var story = new Story();
        story.Tell("WALK");
        story.Expect(1, "enter");
        var rows = new MstCommand[4];
        Require(story.World.DrainCommands(rows) == 1 && rows[0].Position.X == 4, "the host gets a row");
        Same("movement", story.World.Text(story.World.GetLanes()[rows[0].Lane]));
        story.World.FinishTasks(new[] { rows[0].Task }, 1, succeeded: false);
        story.Expect(1, "finished1:walkTo");
        story.Tell("COUNT");
        story.Expect(1, "start:sheep:3");
        story.Tell("COVER");
        MstTaskInfo[] tasks = null;
        Same(2, story.World.GetTasks(story.Agent, ref tasks));
        story.Expect(8, "covered finished2:wave uncovered stop0 finished0:Count");
    }

    public static void LanesAreQueuesAndTheFirstRequestWins()
    {
        var library = new Library();
        library.AddState("Busy", () => new Scripted
        {
            Entering = context =>
            {
                context.QueueTask("action", "first");
                context.QueueTask("action", "second");
                Same(Interop.Symbol("first"), context.FrontTask("action"));
                context.SwitchTask("action", "third");
                Same(Interop.Symbol("third"), context.FrontTask("action"));
                context.ClearTasks("action");
                Same(0ul, context.FrontTask("action"));
            },
            Thinking = context => Require(context.TimeInState == 0.125 && context.EndState("done") &&
                                          !context.PushState("Busy"), "the second request is refused"),
        });
        library.AddState("Rest", () => new Scripted());
        library.AddFlow("Day", "Busy", new[] { new FlowRow("Busy", "done", "Rest") });
        using (var world = new World(library))
        {
            ulong agent = world.Spawn("Day", Origin);
            Play(world, 1);
            Same("Rest", TopState(world, agent));
            Same(Mst.EventRefused, world.TakeEvent().Kind);
        }
    }

    public static void ACommandAnswersAtOnceAndAnInputScores()
    {
        Library library = Define(@"
            archetypes = { picker = { ai_type = Pick; neighbor_radius = 9; }; };
            machines = { asker = { GLOBAL = { UPDATE = (""check_door: 3""); OPEN = (walkIn); }; }; };
            brains = { Pick = { behaviours = { take = { context = single_target; on_start = (take);
                considerations = ({ input = worth; bookends = 10; }); }; }; }; };");
        library.AddCommand("check_door:", (agent, row) =>
        {
            if (row.Number == 3 && agent.Key == 1) agent.Reply(Interop.Symbol("OPEN"));
        });
        library.AddInput("worth", row => row.Key == 2 && row.Target != row.Agent ? row.TargetKey : 0,
                         takesTarget: true);
        using (var world = new World(library))
        {
            world.Spawn("asker", AtX(50), 1);
            ulong picker = world.Spawn("picker", Origin, 2), best = world.Spawn(null, AtX(2), 8);
            world.Spawn(null, AtX(1), 4);
            Play(world, 1);
            Same("walkIn1 take2", Drain(world));
            ScoredOption winner = System.Array.Find(world.Explain(picker), option => option.Wins);
            Require(winner.Behaviour == "take" && winner.Target == best && winner.Excluded == "", "the best wins");
            Require(winner.Considerations[0].Input == 8 && winner.Considerations[0].Score == 0.8f, "with its input");
        }
    }

    public static void AContextReadsAndWrites()
    {
        Library library = Define(@"vocabulary = { world_values = { hour = 6; deaths = 0; }; relations = (trust);
                                                  tags = (Fed, Bed, Broken); };
            archetypes = { dog = { ai_type = Dog; blackboard = (bowl); values = { joy = 1; };
                                   neighbor_radius = 9; }; };");
        ulong bed = 0, broken = 0, gone = 0;
        ulong[] near = null;
        var heard = new List<string>();
        library.AddState("Dog", () => new Scripted
        {
            Hearing = (context, message) => heard.Add(context.Agent.Text(message.Name)),
            Thinking = context =>
            {
                AgentContext dog = context.Agent;
                if (dog.Time > dog.Dt) return;
                Require(dog.Position.X == 1 && dog.Observe(bed).Position.X == 3 && dog.HasTag(bed, "Bed"), "it looks");
                Require(!dog.IsAlive(gone) && dog.GetValue(gone, "joy") == 0 && !dog.Post(gone, "HI"), "one has gone");
                Require(dog.GetNeighbors(ref near, "Bed") == 2 && dog.NearestNeighbor("Bed") == broken, "two beds");
                Require(dog.GetNeighborsWith(ref near, new[] { "Bed" }, new[] { "Broken" }) == 1 && near[0] == bed &&
                        dog.RandomNeighbor("Broken") == broken, "one is whole");
                Require(dog.Heading(90).Y == 1 && dog.Random() != dog.Random(), "it has a compass and dice");
                dog.SetValue("joy", dog.GetValue("joy") + 1);
                dog.SetTag("Fed");
                dog.Remember("bowl", bed, AtX(5));
                dog.SetWorldValue("hour", dog.GetWorldValue("hour") + 1);
                dog.AddWorldValue("deaths", 2);
                dog.SetRelation(bed, "trust", 0.5f);
                dog.SetStanceTowards(bed, Mst.StanceEnemy);
                Require(dog.Recall("bowl").Agent == bed && dog.GetRelation(bed, "trust") == 0.5f, "it reads its own");
                context.Claim(bed, "sleep");
                dog.Command("bark", new Arguments { Subject = bed });
                dog.Post(dog.Self, "NOTE");
                dog.Spawn("nullAI.plist", AtX(70));
                dog.Remove(broken);
            },
        });
        using (var world = new World(library))
        {
            ulong agent = world.Spawn("dog", AtX(1), 1);
            bed = world.Spawn(null, AtX(3), new SpawnOptions { Tags = new[] { "Bed" } });
            broken = world.Spawn(null, AtX(2), new SpawnOptions { Tags = new[] { "Bed", "Broken" } }, 3);
            world.Remove(gone = world.Spawn(null, Origin));
            Play(world, 2);
            RequireNoEvents(world);
            Require(world.GetValue(agent, "joy") == 2 && world.HasTag(agent, "Fed"), "its own are written");
            Require(world.GetWorldValue("hour") == 7 && world.GetWorldValue("deaths") == 2, "the World's are written");
            Require(world.Recall(agent, "bowl").Position.X == 5 && !world.IsAlive(broken), "the rest is done");
            Same(Mst.StanceEnemy, world.GetStanceTowards(agent, bed));
            heard.Sort();
            Same("CLAIMED NOTE SPAWNED", string.Join(" ", heard));
            Same(1, world.GetAgentsAround(AtX(70), 1, ref near));
            Mentions(Drain(world), "bark1");
        }
    }

    public static void AContextKnowsItsClaimsAndSetsItsSenses()
    {
        ulong player = 0;
        var library = new Library();
        library.AddState("Idle", () => new Scripted // It replaces the stock guard's first rung.
        {
            Thinking = context =>
            {
                AgentContext agent = context.Agent;
                if (agent.Time == 0.125) context.Claim(player, "attack");
                if (agent.Time != 0.25) return;
                Require(agent.HoldsClaim(player) && agent.CountClaimsOn(player, "hug") == 1, "one claim each");
                context.ReleaseClaims();
                agent.ScaleSenses(0, 1);
                agent.Fail($"rung {agent.AlertIndex}, aware {agent.GetAwareness(player)}");
            },
        });
        using (var world = new World(library))
        {
            ulong guard = world.Spawn("guard", Origin);
            player = world.Spawn(null, AtX(-5), new SpawnOptions { Tags = new[] { "Player" } });
            world.Claim(world.Spawn(null, Origin), player, "hug");
            Play(world, 3);
            MstClaim[] claims = null;
            Same(0, world.GetClaims(guard, ref claims));
            Same((uint)Mst.ObstacleSensesOff, world.WhyNotSeen(guard, player, out string text).Obstacle);
            Mentions(Events(world).Single(), "rung 0, aware 0");
        }
    }

    public static void AContextAsksForPathsAndFollowsItsRoute()
    {
        MstPathInfo path = default(MstPathInfo);
        var library = new Library();
        library.AddState("Walker", () => new Scripted
        {
            Thinking = context =>
            {
                if (context.TimeInState > 0.125) return;
                Same("sit", context.Agent.GetWaypoint().Value.Action);
                context.Agent.PassWaypoint();
                context.Agent.AskPath(AtX(9));
                context.Agent.GiveUp(AtX(-9), 5);
                Same(0u, context.Agent.PathTo(AtX(-9)).IsReachable);
            },
            Hearing = (context, message) => path = context.Agent.PathTo(AtX(9)),
        });
        var host = new HostOptions
        {
            PathQueries = true,
            FullAnswerer = (ref MstQuery query, ref MstAnswer answer) => answer.Length = 2 * query.To.X,
        };
        using (World world = World.Create(library, host))
        {
            ulong agent = world.Spawn("Walker", Origin);
            world.SetWaypoints(agent, new[]
            {
                new RoutePoint { Position = AtX(1), Action = "sit", Wait = 2 },
                new RoutePoint { Position = AtX(9), Facing = AtX(1) },
            });
            Play(world, 3);
            Require(path.IsKnown == 1 && path.Metres == 18 && world.GetWaypointIndex(agent) == 1, "it knows the way");
            RoutePoint[] points = world.GetWaypoints(agent);
            Require(points[0].Wait == 2 && points[0].Facing == null && points[1].Action == null, "they come back");
        }
    }

    public static void AContextClimbsTheLadderAndWarnsOthers()
    {
        Library library = Define("archetypes = { crier = { like = guard; interrupts = { SHOCK = Cry; }; }; };");
        ulong player = 0;
        library.AddState("Cry", () => new Scripted
        {
            Entering = context =>
            {
                AgentContext agent = context.Agent;
                agent.SetAlertLevel(1);
                agent.AddAlert(1);
                Require(agent.AlertLevel == 2, "alerts add up");
                agent.RaiseAlertTo(agent.GetAlertThreshold(3));
                agent.HoldAlert(10);
                agent.SetEnemy(player);
                agent.SetAlertCause("body", AtX(7), 1000);
                Require(agent.Memory.Enemy == player && agent.Memory.CausePosition.X == 7, "it remembers");
                agent.RaiseAlarm(30);
                agent.Broadcast("HELP", 30);
            },
        });
        using (var world = new World(library))
        {
            ulong crier = world.Spawn("crier", Origin), friend = world.Spawn("guard", AtX(5));
            player = world.Spawn(null, AtX(-50));
            world.SendPriority(crier, world.Symbol("SHOCK"));
            Same("Cry", TopState(world, crier));
            Play(world, 3);
            RequireNoEvents(world);
            Require(world.GetAlertIndex(friend) > 0, "the friend is alarmed");
        }
    }

    static void Main() => RunAll(typeof(CodeTests));
}
