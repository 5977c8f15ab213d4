using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Carries out a host command within the think. `row` is what the game would otherwise have drained.
    /// </summary>
    public delegate void HostCommandHandler(AgentContext agent, MstCommand row);

    /// <summary>
    /// Gives the game's number for a Brain or an expression. It must be a pure function, since it is not specified
    /// which rows it is asked for. If it throws, its whole batch reads as zeros.
    /// </summary>
    public delegate float HostInput(InputRow row);

    /// <summary>Whom a HostInput is asked about. The target is 0 if the input takes none.</summary>
    public struct InputRow
    {
        internal unsafe InputRow(MstInputBatch* batch, int row)
        {
            Agent = batch->Agents[row];
            Key = batch->Keys[row];
            Target = batch->Targets == null ? 0 : batch->Targets[row];
            TargetKey = batch->TargetKeys == null ? 0 : batch->TargetKeys[row];
        }

        public ulong Agent { get; }
        public ulong Key { get; }
        public ulong Target { get; }
        public ulong TargetKey { get; }
    }

    // The game's code. A delegate is kept until the Library and its Worlds have ended. Agents think on one thread,
    // unless all the code is added with `threadSafe`, which lets several threads be in it at once.
    public sealed unsafe partial class Library
    {
        /// <summary>
        /// `create` makes a new object for each agent that enters the State. With `checkAlertLevel` the State ends when
        /// the alert index changes, unless it is a rung. `tuning` has the keys that an archetype's `tuning` may set,
        /// with their defaults. With `threadSafe`, different agents may think at once. Faults cite `file` and `line`.
        /// </summary>
        public void AddState(string name, Func<CodeState> create, bool threadSafe = false, bool checkAlertLevel = false,
                             Dictionary<string, double> tuning = null, [CallerFilePath] string file = null,
                             [CallerLineNumber] int line = 0)
        {
            MstStateDef def = StateHooks.Table;
            using (var scratch = Scratch.Open())
            using (var user = new Offer(new Instances(NotNull(create, nameof(create)))))
            {
                def.User = user.Pointer;
                def.ThreadSafe = Flag(threadSafe);
                def.CheckAlertLevel = Flag(checkAlertLevel);
                def.Tuning = scratch.Numbers(tuning, out def.TuningCount);
                def.File = scratch.Text(file);
                def.Line = (uint)line;
                user.Settle(Native.mst_library_add_state(Handle, scratch.Text(name), &def));
            }
        }

        /// <summary>As AddState. A task whose name has not been added in this way is a host task.</summary>
        public void AddTask(string name, Func<CodeTask> create, bool threadSafe = false,
                            Dictionary<string, double> tuning = null, [CallerFilePath] string file = null,
                            [CallerLineNumber] int line = 0)
        {
            MstTaskDef def = TaskHooks.Table;
            using (var scratch = Scratch.Open())
            using (var user = new Offer(new Instances(NotNull(create, nameof(create)))))
            {
                def.User = user.Pointer;
                def.ThreadSafe = Flag(threadSafe);
                def.Tuning = scratch.Numbers(tuning, out def.TuningCount);
                def.File = scratch.Text(file);
                def.Line = (uint)line;
                user.Settle(Native.mst_library_add_task(Handle, scratch.Text(name), &def));
            }
        }

        /// <summary>
        /// Makes a host command a callback. `name` has its colon if it takes an argument, and "*" stands for every host
        /// command that has no callback of its own.
        /// </summary>
        public void AddCommand(string name, HostCommandHandler handler, bool threadSafe = false)
        {
            MstCommandDef def;
            Check(Native.mst_command_def_init(&def, (UIntPtr)sizeof(MstCommandDef)));
            using (var scratch = Scratch.Open())
            using (var user = new Offer(NotNull(handler, nameof(handler))))
            {
                def.User = user.Pointer;
                def.Release = Callback.FreeUser;
                def.Run = Handlers.Command;
                def.ThreadSafe = Flag(threadSafe);
                user.Settle(Native.mst_library_add_command(Handle, scratch.Text(name), &def));
            }
        }

        /// <summary>A number that only the game knows. With `takesTarget`, it is about an agent and another.</summary>
        public void AddInput(string name, HostInput input, bool takesTarget = false, bool threadSafe = false)
        {
            MstInputDef def;
            Check(Native.mst_input_def_init(&def, (UIntPtr)sizeof(MstInputDef)));
            using (var scratch = Scratch.Open())
            using (var user = new Offer(NotNull(input, nameof(input))))
            {
                def.User = user.Pointer;
                def.Release = Callback.FreeUser;
                def.Evaluate = Handlers.Input;
                def.TakesTarget = Flag(takesTarget);
                def.ThreadSafe = Flag(threadSafe);
                user.Settle(Native.mst_library_add_input(Handle, scratch.Text(name), &def));
            }
        }

        /// <summary>
        /// Has one call answer for many agents at a command, whose name has its colon if it takes an argument. A reply
        /// is a priority message to that row's agent. With `threadSafe`, several threads may be in the handler at once.
        /// </summary>
        public void AddBatchedCommand(string name, BatchHandler handler, bool threadSafe = false)
        {
            using (var scratch = Scratch.Open())
            using (var user = new Offer(NotNull(handler, nameof(handler))))
            {
                MstBatchDef def = DefineBatch(user, threadSafe);
                user.Settle(Native.mst_library_add_batched_command(Handle, scratch.Text(name), &def));
            }
        }

        /// <summary>
        /// The same for a State that is called in each think. A reply is the outcome with which it ends. With
        /// `checkAlertLevel` it ends when the alert index changes, unless it is a rung. Faults cite `file` and `line`.
        /// </summary>
        public void AddBatchedState(string name, BatchHandler handler, bool threadSafe = false,
                                    bool checkAlertLevel = false, [CallerFilePath] string file = null,
                                    [CallerLineNumber] int line = 0)
        {
            using (var scratch = Scratch.Open())
            using (var user = new Offer(NotNull(handler, nameof(handler))))
            {
                MstBatchDef def = DefineBatch(user, threadSafe);
                def.CheckAlertLevel = Flag(checkAlertLevel);
                def.File = scratch.Text(file);
                def.Line = (uint)line;
                user.Settle(Native.mst_library_add_batched_state(Handle, scratch.Text(name), &def));
            }
        }

        /// <summary>A State that runs the child `start`, and picks each next child by the last one's outcome.</summary>
        public void AddFlow(string name, string start, FlowRow[] rows, bool checkAlertLevel = false)
        {
            using (var scratch = Scratch.Open())
            {
                var copies = (MstFlowRow*)scratch.Room(NotNull(rows, nameof(rows)).Length, sizeof(MstFlowRow));
                for (int i = 0; i < rows.Length; ++i)
                {
                    copies[i] = new MstFlowRow
                    {
                        Child = scratch.Text(rows[i].Child),
                        Outcome = scratch.Text(rows[i].Outcome),
                        Next = scratch.Text(rows[i].Next),
                        Ends = Flag(rows[i].Ends),
                    };
                }
                Check(Native.mst_library_add_flow(Handle, scratch.Text(name), scratch.Text(start), copies, Length(rows),
                                                  Flag(checkAlertLevel)));
            }
        }

        static MstBatchDef DefineBatch(Offer user, bool threadSafe)
        {
            MstBatchDef def;
            Check(Native.mst_batch_def_init(&def, (UIntPtr)sizeof(MstBatchDef)));
            def.User = user.Pointer;
            def.Release = Callback.FreeUser;
            def.Run = Handlers.Batch;
            def.ThreadSafe = Flag(threadSafe);
            return def;
        }
    }
}
