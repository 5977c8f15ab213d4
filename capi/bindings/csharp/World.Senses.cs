using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // Stimuli, alerts, awareness, queries and routes.
    public sealed unsafe partial class World
    {
        /// <summary>A noise of `loudness` decibels, heard in the next tick.</summary>
        public void MakeSound(MstVec3 position, float loudness, ulong source = 0) =>
            Check(Native.mst_world_make_sound(handle, &position, loudness, source, null, 0));

        /// <summary>The same with a kind. The game numbers its own incidents from 1; 0 is none.</summary>
        public void MakeSound(MstVec3 position, float loudness, ulong source, string kind, ulong incident = 0)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_make_sound(handle, &position, loudness, source, scratch.Text(kind), incident));
        }

        /// <summary>
        /// Tells the agent of what only the game can know, such as a "body". The payload's Position counts only with
        /// HasPosition = 1. `weight` replaces the kind's.
        /// </summary>
        public void RaiseStimulus(ulong agent, string kind, MstPayload payload = default(MstPayload),
                                  float? weight = null)
        {
            float given = weight.GetValueOrDefault();
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_raise_stimulus(handle, agent, scratch.Text(kind), &payload,
                                                      weight.HasValue ? &given : null));
        }

        /// <summary>It never lowers the level.</summary>
        public void RaiseAlertTo(ulong agent, double level) =>
            Check(Native.mst_world_raise_alert_to(handle, agent, level));

        /// <summary>A grace period may swallow small amounts that come from the same `source`.</summary>
        public void AddAlert(ulong agent, double amount, ulong source = 0) =>
            Check(Native.mst_world_add_alert(handle, agent, amount, source));

        /// <summary>The rung of its ladder that its alert level has reached, from 0.</summary>
        public int GetAlertIndex(ulong agent)
        {
            uint index;
            Check(Native.mst_world_get_alert_index(handle, agent, &index));
            return (int)index;
        }

        /// <summary>Of its ladder, from the bottom.</summary>
        public int GetRungs(ulong agent, ref MstRung[] rungs)
        {
            UIntPtr count;
            for (var room = rungs; ; room = rungs)
                fixed (MstRung* first = room)
                    if (Fits(Native.mst_world_rungs(handle, agent, first, Length(room), &count), &count, ref rungs))
                        return (int)count;
        }

        /// <summary>An `enemy` of 0 forgets it.</summary>
        public void SetEnemy(ulong agent, ulong enemy) => Check(Native.mst_world_set_enemy(handle, agent, enemy));

        /// <summary>Its enemy, the cause of its alert, and its home.</summary>
        public MstMemory GetMemory(ulong agent)
        {
            MstMemory memory;
            Check(Native.mst_world_get_memory(handle, agent, &memory));
            return memory;
        }

        /// <summary>From 0 to 1. An agent whose archetype has no `awareness` has 1 for whatever it sees.</summary>
        public float GetAwareness(ulong agent, ulong target)
        {
            float level;
            Check(Native.mst_world_get_awareness(handle, &agent, One, target, &level, Packed));
            return level;
        }

        /// <summary>Each agent's awareness of one target, for a HUD.</summary>
        public bool GetAwareness(ulong[] agents, ulong target, float[] levels, int count)
        {
            fixed (ulong* ids = agents)
            fixed (float* rows = levels)
                return Check(Native.mst_world_get_awareness(handle, ids, Rows(agents, levels, count), target, rows,
                                                            Packed));
        }

        /// <summary>A row for each target that the agent sees or is at all aware of.</summary>
        public int GetAwarenessOf(ulong agent, ref MstAwareness[] rows)
        {
            UIntPtr count;
            for (var room = rows; ; room = rows)
                fixed (MstAwareness* first = room)
                    if (Fits(Native.mst_world_awareness_of(handle, agent, first, Length(room), &count), &count,
                             ref rows))
                        return (int)count;
        }

        public int GetSeen(ulong agent, ref ulong[] seen)
        {
            UIntPtr count;
            for (var room = seen; ; room = seen)
                fixed (ulong* first = room)
                    if (Fits(Native.mst_world_seen(handle, agent, first, Length(room), &count), &count, ref seen))
                        return (int)count;
        }

        /// <summary>
        /// Every factor of the agent's sight of the target. `text` says it in a sentence, and takes the place of the
        /// report's Text, which is null.
        /// </summary>
        public MstSightReport WhyNotSeen(ulong agent, ulong target, out string text)
        {
            MstSightReport report;
            Check(Native.mst_world_why_not_seen(handle, agent, target, &report, (UIntPtr)sizeof(MstSightReport)));
            text = FromUtf8(report.Text);
            report.Text = null; // The next call would leave it dangling.
            return report;
        }

        /// <summary>The game's own, which are multiplied with those that the agent's States set.</summary>
        public MstSenseScales GetSenseScales(ulong agent)
        {
            MstSenseScales scales;
            Check(Native.mst_world_get_sense_scales(handle, agent, &scales));
            return scales;
        }

        /// <summary>Each is from 0 to 1,000. With 0 that sense is off.</summary>
        public bool SetSenseScales(ulong agent, float sight, float hearing)
        {
            var scales = new MstSenseScales { Sight = sight, Hearing = hearing };
            return Check(Native.mst_world_set_sense_scales(handle, &agent, One, &scales, Packed));
        }

        public bool SetSenseScales(ulong[] agents, MstSenseScales[] scales, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstSenseScales* rows = scales)
                return Check(Native.mst_world_set_sense_scales(handle, ids, Rows(agents, scales, count), rows, Packed));
        }

        /// <summary>
        /// As DrainCommands. There are none unless the settings have BufferedQueries = 1 and there is no answerer.
        /// </summary>
        public int DrainQueries(MstQuery[] rows)
        {
            UIntPtr count;
            fixed (MstQuery* first = NotNull(rows, nameof(rows)))
                Check(Native.mst_world_drain_queries(handle, first, Length(rows), &count));
            return (int)count;
        }

        /// <summary>Each fraction is from 0 to 1. A late answer is ignored.</summary>
        public void AnswerQueries(MstQuery[] queries, float[] fractions, int count)
        {
            UIntPtr length = Rows(queries, fractions, count), stride = (UIntPtr)sizeof(MstQuery);
            if (count == 0) return;
            fixed (ulong* ids = &queries[0].Id)
            fixed (float* rows = fractions)
                Check(Native.mst_world_answer_queries(handle, ids, stride, rows, Packed, length));
        }

        /// <summary>The same with whole answers, such as the lengths of paths.</summary>
        public void GiveAnswers(MstQuery[] queries, MstAnswer[] answers, int count)
        {
            UIntPtr length = Rows(queries, answers, count), stride = (UIntPtr)sizeof(MstQuery);
            if (count == 0) return;
            fixed (ulong* ids = &queries[0].Id)
            fixed (MstAnswer* rows = answers)
                Check(Native.mst_world_give_answers(handle, ids, stride, rows, Packed, length));
        }

        /// <summary>Takes the place of HostOptions.QueryBudget, from the next tick on.</summary>
        public void SetQueryBudget(int queries) =>
            Check(Native.mst_world_set_query_budget(handle, NotNegative(queries, nameof(queries))));

        /// <summary>The post to which it goes back. Without a facing, the old home's stays.</summary>
        public void SetHome(ulong agent, MstVec3 position, MstVec3? facing = null)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_set_home(handle, agent, &position, scratch.Vector(facing)));
        }

        /// <summary>Up to 1,024 points to patrol. With null, it has no route.</summary>
        public void SetRoute(ulong agent, MstVec3[] points)
        {
            fixed (MstVec3* first = points)
                Check(Native.mst_world_set_route(handle, agent, first, Length(points), Packed));
        }

        public int GetRoute(ulong agent, ref MstVec3[] points)
        {
            UIntPtr count;
            for (var room = points; ; room = points)
                fixed (MstVec3* first = room)
                    if (Fits(Native.mst_world_route(handle, agent, first, Length(room), &count), &count, ref points))
                        return (int)count;
        }

        /// <summary>A route that says what is done at each point. It loops, unless it `turnsBack`.</summary>
        public void SetWaypoints(ulong agent, RoutePoint[] points, bool turnsBack = false)
        {
            using (var scratch = Scratch.Open())
            {
                var rows = (MstWaypoint*)scratch.Room(NotNull(points, nameof(points)).Length, sizeof(MstWaypoint));
                for (int i = 0; i < points.Length; ++i)
                {
                    rows[i] = new MstWaypoint
                    {
                        Position = points[i].Position,
                        Action = scratch.Text(points[i].Action),
                        Wait = points[i].Wait.GetValueOrDefault(),
                        HasWait = Flag(points[i].Wait.HasValue),
                        Facing = points[i].Facing.GetValueOrDefault(),
                        HasFacing = Flag(points[i].Facing.HasValue),
                    };
                }
                Check(Native.mst_world_set_waypoints(handle, agent, rows, Length(points), Packed, Flag(turnsBack)));
            }
        }

        public RoutePoint[] GetWaypoints(ulong agent)
        {
            MstWaypoint[] rows = null;
            UIntPtr count;
            while (true)
                fixed (MstWaypoint* first = rows)
                    if (Fits(Native.mst_world_waypoints(handle, agent, first, Length(rows), &count), &count, ref rows))
                        break;
            RoutePoint[] points = Converted(rows, count, RoutePoint.From);
            GC.KeepAlive(handle); // The actions' text is the World's.
            return points;
        }

        /// <summary>That of the point which the agent is bound for; -1 if it has no route.</summary>
        public int GetWaypointIndex(ulong agent)
        {
            int index;
            Check(Native.mst_world_get_waypoint_index(handle, agent, &index));
            return index;
        }
    }
}
