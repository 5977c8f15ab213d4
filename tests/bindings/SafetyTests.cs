// What a game may get wrong must throw, and never crash.
using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using Mindstack;
using static Checks;

static class SafetyTests
{
    sealed class Mistake : Exception
    {
        public Mistake(string message) : base(message) { }
    }

    sealed class Fragile : CodeState
    {
        public static string Fails;
        public static SaveWriter Writer;
        public static SaveReader Reader;

        static bool Try(string hook) => hook == Fails ? throw new Mistake(hook) : false;

        public Fragile() { Try("create"); }
        public override void Enter(StateContext context) => Try("enter");
        public override void Think(StateContext context) => Try("think");
        public override void Exit(StateContext context) => Try("exit");
        public override void OnMessage(StateContext context, MstMessage message) => Try("message");
        public override void ShiftOrigin(MstVec3 offset) => Try("shift");
        public override bool TryReset() => Try("reset");
        public override void Save(SaveWriter writer) { Writer = writer; Try("save"); }
        public override void Restore(SaveReader reader) { Reader = reader; Try("restore"); }
    }

    sealed class Doomed : CodeTask
    {
        public override TaskProgress Think(TaskContext context) => throw new Mistake("Boss");
    }

    static World WithFragile(Library library)
    {
        Fragile.Fails = null;
        library.AddState("Fragile", () => new Fragile());
        var world = new World(library);
        world.Spawn("Fragile", Origin, 1);
        return world;
    }

    public static void EachHooksExceptionReachesTheCaller()
    {
        var library = new Library();
        Action<string, Action<World>> expect = (hook, call) =>
        {
            using (World world = WithFragile(library))
            {
                Fragile.Fails = hook;
                Mistake thrown = Throws<Mistake>(() => call(world));
                Same(hook, thrown.Message);
                Mentions(thrown.StackTrace, nameof(Fragile));
                Fragile.Fails = null;
                if (!world.Handle.IsClosed) world.Tick(1); // It is thrown only once, and the World goes on.
            }
        };
        expect("create", world => world.Spawn("Fragile", Origin));
        expect("enter", world => world.Spawn("Fragile", Origin));
        expect("think", world => world.Tick(1));
        expect("message", world => world.SendPriority(world.Find(1), world.Symbol("HI")));
        expect("exit", world => world.Remove(world.Find(1)));
        expect("exit", world => world.Dispose());
        expect("reset", world => world.Remove(world.Find(1)));
        expect("shift", world => world.ShiftOrigin(AtX(1)));
        expect("save", world => world.Save());
        expect("save", world => world.TakeSnapshot(new Snapshot()));
        expect("restore", world => World.Load(library, world.Save()));
        expect("restore", world => world.Reload());
    }

    public static void TheOthersThinkAndTheFirstExceptionIsThrown()
    {
        var library = new Library();
        int thoughts = 0;
        library.AddState("Odd", () => new Scripted
        {
            Thinking = context =>
            {
                if (context.Agent.Key % 2 == 1) throw new Mistake($"key {context.Agent.Key}");
                ++thoughts;
            },
        });
        using (var world = new World(library))
        {
            for (ulong key = 1; key <= 4; ++key) world.Spawn("Odd", Origin, key);
            Same("key 1", Throws<Mistake>(() => world.Tick(1)).Message);
            Same(2, thoughts);
            WorldEvent fault = world.TakeEvent();
            Require(fault.Kind == Mst.EventFault && fault.Key == 1 && fault.State == "Odd", fault.ToString());
            Mentions(fault.File, "SafetyTests.cs");
            Mentions(world.NextEvent(), "Mistake: key 3");
        }
    }

    public static void WhatAHookDidBeforeItThrewStands()
    {
        var library = new Library();
        library.AddState("Next", () => new Scripted { Entering = context => { throw new Mistake("enter"); } });
        library.AddState("Hasty", () => new Scripted
        {
            Thinking = context =>
            {
                context.SwitchState("Next");
                throw new Mistake("think");
            },
        });
        using (var world = new World(library))
        {
            ulong agent = world.Spawn("Hasty", Origin);
            Same("think", Throws<Mistake>(() => world.Tick(1)).Message);
            Same("Next", TopState(world, agent));
            Throws<Mistake>(() => world.Spawn("Next", Origin, 5));
            Require(world.Find(5) != 0, "the agent exists");
        }
    }

    public static void TasksCommandsAndInputsThrowToo()
    {
        Library library = Define(@"machines = { caller = { GLOBAL = { UPDATE = (shout); }; }; };
            brains = { Wonder = { behaviours = { wait = { considerations = ({ input = doubt; }); }; }; }; };");
        library.AddTask("Doomed", () => new Doomed());
        library.AddCommand("shout", (agent, row) => throw new Mistake("caller"));
        library.AddInput("doubt", row => { throw new Mistake("Wonder"); });
        library.AddState("Boss", () => new Scripted { Entering = context => context.PushTask("action", "Doomed") });
        library.AddState("Catcher", () => new Scripted
        {
            Thinking = context =>
            {
                Throws<Mistake>(() => context.Agent.Command("shout"));
                throw new Mistake("Catcher");
            },
        });
        library.AddState("Nothing", () => null);
        foreach (string state in new[] { "Boss", "caller", "Wonder", "Catcher" })
            using (var world = new World(library))
            {
                world.Spawn(state, Origin);
                Same(state, Throws<Mistake>(() => world.Tick(0.125)).Message);
            }
        using (var world = new World(library)) Throws<InvalidOperationException>(() => world.Spawn("Nothing", Origin));
    }

    // Calls each public member with plausible arguments, and requires it to throw a T.
    static void EachMemberThrows<T>(object target, params object[] samples) where T : Exception
    {
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        foreach (MethodInfo method in target.GetType().GetMethods(Own))
        {
            if (method.Name == "Dispose" || method.Name == "get_Handle" || method.ReturnType.IsPointer) continue;
            object[] arguments = method.GetParameters().Select(each => SampleOf(each, samples)).ToArray();
            Exception thrown = null;
            try { method.Invoke(target, arguments); }
            catch (TargetInvocationException wrapped) { thrown = wrapped.InnerException; }
            Require(thrown is T, $"{method} throws {typeof(T).Name}, and not '{thrown}'");
        }
    }

    static object SampleOf(ParameterInfo parameter, object[] samples)
    {
        Type type = parameter.ParameterType;
        if (type.IsByRef) type = type.GetElementType();
        if (parameter.Name == "count") return 1;
        if (type == typeof(DefinitionFile[])) return new DefinitionFile[0];
        if (type.IsArray) return Array.CreateInstance(type.GetElementType(), 2);
        if (type == typeof(string)) return "name";
        return type.IsValueType ? Activator.CreateInstance(type) : samples.FirstOrDefault(type.IsInstanceOfType);
    }

    sealed class Keeper : CodeTask
    {
        public static TaskContext Kept;

        public override TaskProgress Think(TaskContext context)
        {
            Kept = context;
            return TaskProgress.Succeeded;
        }
    }

    public static void WhatIsLentWorksOnlyInItsCall()
    {
        StateContext state = default(StateContext);
        AgentContext agent = default(AgentContext);
        Action useAll = () =>
        {
            foreach (object lent in new object[] { state, agent, Keeper.Kept, Fragile.Writer, Fragile.Reader })
                EachMemberThrows<InvalidOperationException>(lent);
        };
        useAll();
        var library = new Library();
        library.AddTask("Keeper", () => new Keeper());
        library.AddState("Hoarder", () => new Scripted
        {
            Thinking = context =>
            {
                useAll();
                state = context;
                agent = context.Agent;
                var thread = new Thread(() => useAll());
                thread.Start();
                thread.Join();
                context.PushTask("action", "Keeper");
            },
        });
        using (World world = WithFragile(library))
        {
            world.Reload();
            world.Spawn("Hoarder", Origin);
            Play(world, 2);
            useAll();
        }
    }

    public static void WhatIsDisposedOfThrows()
    {
        Library library = new Library(), other = new Library();
        var world = new World(library);
        var snapshot = new Snapshot();
        var recorder = new Recorder();
        using (var alive = new World(other))
        {
            object[] samples =
            {
                other, alive, new Snapshot(), new TileBackdrop(),
                (Func<CodeState>)(() => null), (Func<CodeTask>)(() => null),
                (HostCommandHandler)((agent, row) => { }), (HostInput)(row => 0), (BatchHandler)(batch => { }),
            };
            foreach (IDisposable owner in new IDisposable[] { library, world, snapshot, recorder })
            {
                owner.Dispose();
                owner.Dispose();
                EachMemberThrows<ObjectDisposedException>(owner, samples);
            }
            Throws<ObjectDisposedException>(() => new World(library));
            Throws<ObjectDisposedException>(() => alive.Restore(snapshot));
            Throws<ObjectDisposedException>(() => alive.FirstDifference(world));
        }
    }

    public static void NoBulkCallGoesPastAnArray()
    {
        using (var world = new World(new Library()))
            foreach (MethodInfo method in typeof(World).GetMethods())
            {
                ParameterInfo[] parameters = method.GetParameters();
                if (parameters.All(each => each.Name != "count")) continue;
                foreach (ParameterInfo array in parameters.Where(each => each.ParameterType.IsArray))
                {
                    object[] arguments = parameters.Select(each => SampleOf(each, new object[0])).ToArray();
                    arguments[array.Position] = Array.CreateInstance(array.ParameterType.GetElementType(), 0);
                    Exception thrown = Throws<TargetInvocationException>(() => method.Invoke(world, arguments));
                    Require(thrown.InnerException is ArgumentOutOfRangeException, $"{method} checks {array.Name}");
                }
            }
    }

    public static void BadOptionsAreRefused()
    {
        var library = new Library();
        foreach (int threads in new[] { -1, 0, 257 })
            Throws<MindstackException>(() => new World(library, threads: threads));
        Throws<ArgumentOutOfRangeException>(() => World.Create(library, new HostOptions { QueryBudget = -1 }));
        Throws<ArgumentException>(() => World.Create(library, new HostOptions
        {
            Answerer = (ref MstQuery query) => 1,
            FullAnswerer = (ref MstQuery query, ref MstAnswer answer) => { },
        }));
        var homemade = new MstSettingsDef { Up = Mst.AxisY };
        Mentions(Throws<MindstackException>(() => new World(library, homemade)).Message, "World.DefaultSettings()");
        Throws<ArgumentNullException>(() => new World(null));
        Throws<ArgumentNullException>(() => library.AddState("Lost", null));
        Throws<MindstackException>(() => library.AddState(null, () => new Scripted()));
    }

    public static void AHookMayDisposeOfItsWorldButNotCallIt()
    {
        World world = null;
        bool hasExited = false;
        var library = new Library();
        library.AddState("Rash", () => new Scripted
        {
            Thinking = context =>
            {
                Same(Mst.Busy, Throws<MindstackException>(() => world.Tick(1)).Status);
                world.Dispose();
                GC.Collect();
                Require(context.Agent.Time == 1 && !hasExited, "the World lasts until the tick ends");
            },
            Exiting = context => hasExited = true,
        });
        world = new World(library);
        world.Spawn("Rash", Origin);
        world.Tick(1);
        Require(hasExited, "the World has ended");
    }

    sealed class Owner
    {
        public static volatile string Ending;

        ~Owner()
        {
            try
            {
                Interop.Check(Mst.Ok);
                Ending = "quiet";
            }
            catch (Mistake mistake) { Ending = mistake.Message; }
        }
    }

    // The object is made on a thread of its own, since Mono takes whatever is left on a stack for a reference.
    static void Abandon(Func<object> make, Func<bool> isFinalized)
    {
        var thread = new Thread(() => make());
        thread.Start();
        thread.Join();
        for (int round = 0; round < 100 && !isFinalized(); ++round)
        {
            Thread.Sleep(10);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Require(isFinalized(), "it has been finalized");
    }

    public static void AForgottenWorldsExceptionReachesNoOtherFinalizer()
    {
        bool hasExited = false;
        var library = new Library();
        library.AddState("Sulky", () => new Scripted
        {
            Exiting = context =>
            {
                hasExited = true;
                throw new Mistake("exit");
            },
        });
        Abandon(() => new World(library).Spawn("Sulky", Origin), () => hasExited);
        Abandon(() => new Owner(), () => Owner.Ending != null);
        Same("quiet", Owner.Ending);
    }

    static void Main() => RunAll(typeof(SafetyTests));
}
