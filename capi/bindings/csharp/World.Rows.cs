using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // Messages to agents, and the rows that they leave for the game.
    public sealed unsafe partial class World
    {
        /// <summary>To the agent's inbox. `message` is from Symbol.</summary>
        public bool Post(ulong agent, ulong message, MstPayload payload = default(MstPayload))
        {
            var row = new MstMessage { Name = message, Payload = payload };
            return Check(Native.mst_world_post(handle, &agent, One, &row, One));
        }

        /// <summary>A message for each.</summary>
        public bool Post(ulong[] agents, MstMessage[] messages, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstMessage* rows = messages)
                return Check(Native.mst_world_post(handle, ids, Rows(agents, messages, count), rows, (UIntPtr)count));
        }

        /// <summary>
        /// As Post, but the handlers run before this returns. It is also how an interrupt is set off at once.
        /// </summary>
        public bool SendPriority(ulong agent, ulong message, MstPayload payload = default(MstPayload))
        {
            var row = new MstMessage { Name = message, Payload = payload };
            return Check(Native.mst_world_send_priority(handle, &agent, One, &row, One));
        }

        /// <summary>A message for each.</summary>
        public bool SendPriority(ulong[] agents, MstMessage[] messages, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstMessage* rows = messages)
                return Check(Native.mst_world_send_priority(handle, ids, Rows(agents, messages, count), rows,
                                                            (UIntPtr)count));
        }

        /// <summary>
        /// Steers the Machine that is the agent's top State with a built-in, such as "setStateTo: FLEE".
        /// </summary>
        public void ControlMachine(ulong agent, string command)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_control_machine(handle, agent, scratch.Text(command)));
        }

        /// <summary>Takes the oldest rows, and returns how many. Call it until that is less than the length.</summary>
        public int DrainCommands(MstCommand[] rows)
        {
            UIntPtr count;
            fixed (MstCommand* first = NotNull(rows, nameof(rows)))
                Check(Native.mst_world_drain_commands(handle, first, Length(rows), &count));
            return (int)count;
        }

        /// <summary>As DrainCommands. There are none without HostOptions.ReportsTransitions.</summary>
        public int DrainTransitions(MstTransition[] rows)
        {
            UIntPtr count;
            fixed (MstTransition* first = NotNull(rows, nameof(rows)))
                Check(Native.mst_world_drain_transitions(handle, first, Length(rows), &count));
            return (int)count;
        }

        /// <summary>Takes the oldest fault or other event, as a line for a log; null if there is none.</summary>
        public string NextEvent() => TakeEvent()?.ToString();

        /// <summary>The same, with its parts.</summary>
        public WorldEvent TakeEvent()
        {
            MstEvent row;
            UIntPtr count;
            Check(Native.mst_world_drain_events(handle, &row, One, &count));
            return count == One ? new WorldEvent(row) : null;
        }

        /// <summary>The symbols of the lanes, for MstCommand.Lane. Ask again after a reload or a load.</summary>
        public ulong[] GetLanes()
        {
            ulong[] rows = null;
            UIntPtr count;
            while (true)
                fixed (ulong* first = rows)
                    if (Fits(Native.mst_world_lanes(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }

        /// <summary>Reports how a host task ended. A late report is ignored.</summary>
        public void FinishTask(ulong task, bool succeeded = true)
        {
            int outcome = succeeded ? Mst.OutcomeSucceeded : Mst.OutcomeFailed;
            Check(Native.mst_world_finish_task(handle, task, (uint)outcome));
        }

        public void FinishTasks(ulong[] tasks, int count, bool succeeded = true)
        {
            var outcome = (uint)(succeeded ? Mst.OutcomeSucceeded : Mst.OutcomeFailed);
            fixed (ulong* ids = tasks)
                Check(Native.mst_world_finish_tasks(handle, ids, Rows(tasks, count), Packed, &outcome, One));
        }

        /// <summary>The rows with which to restart the host tasks that are under way, after a load.</summary>
        public MstCommand[] OpenHostTasks()
        {
            MstCommand[] rows = null;
            UIntPtr count;
            while (true)
                fixed (MstCommand* first = rows)
                    if (Fits(Native.mst_world_open_host_tasks(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }

        /// <summary>The same with no garbage, as after a rollback.</summary>
        public int GetOpenHostTasks(ref MstCommand[] rows)
        {
            UIntPtr count;
            for (var room = rows; ; room = rows)
                fixed (MstCommand* first = room)
                    if (Fits(Native.mst_world_open_host_tasks(handle, first, Length(room), &count), &count, ref rows))
                        return (int)count;
        }
    }

    public unsafe partial struct MstCommand
    {
        /// <summary>Of a task's row: its lane's index in World.GetLanes. It is -1 for any other row.</summary>
        public int Lane
        {
            get
            {
                MstCommand row = this;
                return (int)Native.mst_command_lane(&row) - 1;
            }
        }
    }
}
