using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // Looking inside agents. None of it changes a result.
    public sealed unsafe partial class World
    {
        /// <summary>Why the agent is in its State, in words. It says more with tracing on.</summary>
        public string Why(ulong agent) =>
            ReadText((first, capacity, size) => Native.mst_world_why(handle, agent, first, capacity, size));

        /// <summary>
        /// Every option of the agent's Brain, as it would be scored now. It is empty if the agent runs no Brain.
        /// </summary>
        public ScoredOption[] Explain(ulong agent)
        {
            MstOption[] rows = null;
            UIntPtr count;
            while (true)
                fixed (MstOption* first = rows)
                    if (Fits(Native.mst_world_explain(handle, agent, first, Length(rows), &count), &count, ref rows))
                        return Converted(rows, count, row => new ScoredOption(row));
        }

        /// <summary>
        /// What an expression gives now: 1 or 0 for a condition, and NaN if it is unknown. Each call compiles it.
        /// </summary>
        public double Evaluate(ulong agent, string expression, ulong target = 0)
        {
            double result;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_evaluate(handle, &agent, One, target == 0 ? null : &target,
                                                scratch.Text(expression), &result, Packed));
            return result;
        }

        public bool Evaluate(ulong[] agents, string expression, double[] results, int count, ulong[] targets = null)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents, targetIds = targets)
                fixed (double* rows = results)
                    return Check(Native.mst_world_evaluate(handle, ids, Rows(agents, targets ?? agents, results, count),
                                                           targetIds, scratch.Text(expression), rows, Packed));
        }

        /// <summary>What a tool needs to draw the agent.</summary>
        public MstArchetypeInfo GetArchetypeInfo(ulong agent)
        {
            MstArchetypeInfo info;
            Check(Native.mst_world_get_archetype_info(handle, agent, &info, (UIntPtr)sizeof(MstArchetypeInfo)));
            return info;
        }

        /// <summary>From the bottom.</summary>
        public int GetStack(ulong agent, ref MstStateInfo[] states)
        {
            UIntPtr count;
            for (var room = states; ; room = states)
                fixed (MstStateInfo* first = room)
                    if (Fits(Native.mst_world_stack(handle, agent, first, Length(room), &count), &count, ref states))
                        return (int)count;
        }

        public int GetInbox(ulong agent, ref MstMessage[] messages)
        {
            UIntPtr count;
            for (var room = messages; ; room = messages)
                fixed (MstMessage* first = room)
                    if (Fits(Native.mst_world_inbox(handle, agent, first, Length(room), &count), &count,
                             ref messages))
                        return (int)count;
        }

        /// <summary>By lane, each from its front.</summary>
        public int GetTasks(ulong agent, ref MstTaskInfo[] tasks)
        {
            UIntPtr count;
            for (var room = tasks; ; room = tasks)
                fixed (MstTaskInfo* first = room)
                    if (Fits(Native.mst_world_tasks(handle, agent, first, Length(room), &count), &count, ref tasks))
                        return (int)count;
        }

        /// <summary>Those of each Tree on its stack, from the bottom. A node comes after its parent.</summary>
        public int GetRunningNodes(ulong agent, ref MstNodeInfo[] nodes)
        {
            UIntPtr count;
            for (var room = nodes; ; room = nodes)
                fixed (MstNodeInfo* first = room)
                    if (Fits(Native.mst_world_running_nodes(handle, agent, first, Length(room), &count), &count,
                             ref nodes))
                        return (int)count;
        }

        /// <summary>All the nodes of a Tree; none for another kind of State.</summary>
        public MstNodeInfo[] GetNodes(string state)
        {
            MstNodeInfo[] rows = null;
            UIntPtr count;
            while (true)
                using (var scratch = Scratch.Open())
                    fixed (MstNodeInfo* first = rows)
                        if (Fits(Native.mst_world_nodes(handle, scratch.Text(state), first, Length(rows), &count),
                                 &count, ref rows))
                            return Trimmed(rows, (int)count);
        }

        /// <summary>As symbols.</summary>
        public int GetTags(ulong agent, ref ulong[] tags)
        {
            UIntPtr count;
            for (var room = tags; ; room = tags)
                fixed (ulong* first = room)
                    if (Fits(Native.mst_world_tags(handle, agent, first, Length(room), &count), &count, ref tags))
                        return (int)count;
        }

        /// <summary>As they stand now.</summary>
        public int GetNeighbors(ulong agent, ref ulong[] neighbors)
        {
            UIntPtr count;
            for (var room = neighbors; ; room = neighbors)
                fixed (ulong* first = room)
                    if (Fits(Native.mst_world_neighbors(handle, agent, first, Length(room), &count), &count,
                             ref neighbors))
                        return (int)count;
        }

        /// <summary>
        /// The neighbors of many agents, each given once. Those of `agents[i]` are `neighbors[offsets[i]]` up to
        /// `neighbors[offsets[i + 1]]`, so `offsets` needs room for `count + 1`. A neighbor is its index in `agents`,
        /// and is left out if it is not among them.
        /// </summary>
        public int GetNeighborRows(ulong[] agents, int count, int[] offsets, ref int[] neighbors)
        {
            UIntPtr length = Rows(agents, count), found;
            Rows(offsets, count + 1);
            // With no room at all, the call would only count, and leave the offsets unwritten.
            if (neighbors == null || neighbors.Length == 0) neighbors = new int[1];
            for (var room = neighbors; ; room = neighbors)
                fixed (ulong* ids = agents)
                fixed (int* starts = offsets, first = room)
                    if (Fits(Native.mst_world_neighbor_rows(handle, ids, length, (uint*)starts, (uint*)first,
                                                            Length(room), &found), &found, ref neighbors))
                        return (int)found;
        }

        /// <summary>Those nearer than `radius`, in the game's units. With a tag, only those that have it.</summary>
        public int GetAgentsAround(MstVec3 position, float radius, ref ulong[] agents, string tag = null)
        {
            UIntPtr count;
            for (var room = agents; ; room = agents)
                using (var scratch = Scratch.Open())
                    fixed (ulong* first = room)
                        if (Fits(Native.mst_world_agents_around(handle, &position, radius, scratch.Text(tag), first,
                                                                Length(room), &count), &count, ref agents))
                            return (int)count;
        }

        /// <summary>
        /// Keeps the latest `capacity` records of `agents`; with null, of all, and of those spawned later.
        /// </summary>
        public void StartTracing(int capacity, ulong[] agents = null)
        {
            fixed (ulong* ids = agents)
                Check(Native.mst_world_start_tracing(handle, (UIntPtr)NotNegative(capacity, nameof(capacity)), ids,
                                                     Length(agents)));
        }

        /// <summary>The records stay.</summary>
        public void StopTracing() => Check(Native.mst_world_stop_tracing(handle));

        /// <summary>The kept records that came after the first `skip` of GetInfo's TraceCount, oldest first.</summary>
        public int GetTrace(ref MstTraceRecord[] records, ulong skip = 0)
        {
            UIntPtr count;
            for (var room = records; ; room = records)
                fixed (MstTraceRecord* first = room)
                    if (Fits(Native.mst_world_trace(handle, skip, first, Length(room), &count), &count, ref records))
                        return (int)count;
        }
    }
}
