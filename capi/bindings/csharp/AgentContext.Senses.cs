using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // Alerts, senses, neighbors and routes.
    public unsafe partial struct AgentContext
    {
        /// <summary>Its enemy, the cause of its alert, and its home.</summary>
        public MstMemory Memory
        {
            get
            {
                MstMemory memory;
                Done(Native.mst_context_get_memory(Pointer, &memory));
                return memory;
            }
        }

        public double AlertLevel => Info.AlertLevel;

        /// <summary>The rung that its alert level has reached, from 0.</summary>
        public int AlertIndex => (int)Info.AlertIndex;

        /// <summary>The level at which a rung starts; past the top rung, the maximum.</summary>
        public double GetAlertThreshold(int rung)
        {
            double level;
            Done(Native.mst_context_get_alert_threshold(Pointer, NotNegative(rung, nameof(rung)), &level));
            return level;
        }

        public void SetAlertLevel(double level) => Done(Native.mst_context_set_alert_level(Pointer, level));

        /// <summary>
        /// While a message with an incident is handled, this and AddAlert act once for each incident.
        /// </summary>
        public void RaiseAlertTo(double level) => Done(Native.mst_context_raise_alert_to(Pointer, level));

        public void AddAlert(double amount, ulong source = 0) =>
            Done(Native.mst_context_add_alert(Pointer, amount, source));

        /// <summary>The level does not decay for so many seconds from now. With 0, it decays again.</summary>
        public void HoldAlert(double seconds) => Done(Native.mst_context_hold_alert(Pointer, seconds));

        /// <summary>It also notes where the enemy is now. 0 forgets the enemy.</summary>
        public bool SetEnemy(ulong enemy) => Done(Native.mst_context_set_enemy(Pointer, enemy));

        public void SetAlertCause(string kind, MstVec3 position, float weight)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_set_alert_cause(Pointer, scratch.Text(kind), &position, weight));
        }

        /// <summary>The default reaction: it raises the alert and remembers.</summary>
        public void React(MstStimulus stimulus) => Done(Native.mst_context_react(Pointer, &stimulus));

        /// <summary>
        /// Gives friends within `range` metres an "alarm": the alert's place, and `share` of its level, from 0 to 1.
        /// </summary>
        public void RaiseAlarm(float range, double share = 0.9) =>
            Done(Native.mst_context_raise_alarm(Pointer, range, share));

        /// <summary>A noise of `loudness` decibels at the agent's position.</summary>
        public void MakeSound(float loudness, string kind = null)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_make_sound(Pointer, loudness, scratch.Text(kind)));
        }

        /// <summary>From 0 to 1.</summary>
        public float GetAwareness(ulong target)
        {
            float level = 0;
            Done(Native.mst_context_get_awareness(Pointer, target, &level));
            return level;
        }

        /// <summary>Each is from 0 to 1,000. They hold until they are set again.</summary>
        public void ScaleSenses(float sight, float hearing) =>
            Done(Native.mst_context_scale_senses(Pointer, sight, hearing));

        /// <summary>0 if it sees none.</summary>
        public ulong NearestSeen()
        {
            ulong agent;
            Done(Native.mst_context_nearest_seen(Pointer, &agent));
            return agent;
        }

        /// <summary>Those that have the tag, and towards whom the agent has the stance. It returns how many.</summary>
        public int GetNeighbors(ref ulong[] neighbors, string tag = null, int stance = Mst.StanceAny)
        {
            UIntPtr count;
            for (var room = neighbors; ; room = neighbors)
                using (var scratch = Scratch.Open())
                    fixed (ulong* first = room)
                        if (Fits(Native.mst_context_neighbors(Pointer, scratch.Text(tag), (uint)stance, first,
                                                              Length(room), &count), &count, ref neighbors))
                            return (int)count;
        }

        /// <summary>
        /// Those that have all of `tags` and none of `withoutTags`. Each is null, or has up to 64 names.
        /// </summary>
        public int GetNeighborsWith(ref ulong[] neighbors, string[] tags, string[] withoutTags = null,
                                    int stance = Mst.StanceAny)
        {
            using (var scratch = Scratch.Open())
            {
                byte** wanted = scratch.Texts(tags), unwanted = scratch.Texts(withoutTags);
                UIntPtr count;
                for (var room = neighbors; ; room = neighbors)
                    fixed (ulong* first = room)
                    {
                        int status = Native.mst_context_neighbors_with(Pointer, wanted, Length(tags), unwanted,
                                                                       Length(withoutTags), (uint)stance, first,
                                                                       Length(room), &count);
                        if (Fits(status, &count, ref neighbors)) return (int)count;
                    }
            }
        }

        /// <summary>0 if there is none.</summary>
        public ulong NearestNeighbor(string tag = null, int stance = Mst.StanceAny)
        {
            ulong agent;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_nearest_neighbor(Pointer, scratch.Text(tag), (uint)stance, &agent));
            return agent;
        }

        /// <summary>0 if there is none.</summary>
        public ulong RandomNeighbor(string tag = null, int stance = Mst.StanceAny)
        {
            ulong agent;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_random_neighbor(Pointer, scratch.Text(tag), (uint)stance, &agent));
            return agent;
        }

        /// <summary>It returns how many points there are.</summary>
        public int GetRoute(ref MstVec3[] points)
        {
            UIntPtr count;
            for (var room = points; ; room = points)
                fixed (MstVec3* first = room)
                    if (Fits(Native.mst_context_route(Pointer, first, Length(room), &count), &count, ref points))
                        return (int)count;
        }

        /// <summary>
        /// The point of the route that the agent is bound for; null with no route. Its Action is a new string.
        /// </summary>
        public RoutePoint? GetWaypoint()
        {
            MstWaypoint point;
            uint found;
            Done(Native.mst_context_waypoint(Pointer, &point, &found));
            return found != 0 ? RoutePoint.From(point) : (RoutePoint?)null;
        }

        /// <summary>Makes the next point of the route the one that it is bound for.</summary>
        public void PassWaypoint() => Done(Native.mst_context_pass_waypoint(Pointer));

        /// <summary>Asks the game for the way there. The agent is sent PATH_KNOWN within half a second.</summary>
        public void AskPath(MstVec3 place) => Done(Native.mst_context_ask_path(Pointer, &place));

        /// <summary>What the agent knows of the way there now. It asks nothing.</summary>
        public MstPathInfo PathTo(MstVec3 place)
        {
            MstPathInfo path;
            Done(Native.mst_context_path_to(Pointer, &place, &path, (UIntPtr)sizeof(MstPathInfo)));
            return path;
        }

        /// <summary>Counts the place as unreachable for so many seconds, whatever the game says.</summary>
        public void GiveUp(MstVec3 place, double seconds) => Done(Native.mst_context_give_up(Pointer, &place, seconds));
    }
}
