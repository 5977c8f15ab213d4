using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // The blackboard, world values, stances, relations and claims. A name must be one that the definitions declare.
    public sealed unsafe partial class World
    {
        /// <summary>As symbols.</summary>
        public ulong[] GetBlackboardNames()
        {
            ulong[] rows = null;
            UIntPtr count;
            while (true)
                fixed (ulong* first = rows)
                    if (Fits(Native.mst_world_blackboard_names(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }

        /// <summary>As symbols.</summary>
        public ulong[] GetWorldValueNames()
        {
            ulong[] rows = null;
            UIntPtr count;
            while (true)
                fixed (ulong* first = rows)
                    if (Fits(Native.mst_world_world_value_names(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }

        /// <summary>As symbols.</summary>
        public ulong[] GetRelationNames()
        {
            ulong[] rows = null;
            UIntPtr count;
            while (true)
                fixed (ulong* first = rows)
                    if (Fits(Native.mst_world_relation_names(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }

        /// <summary>Of the agents' own values, as symbols.</summary>
        public ulong[] GetValueNames()
        {
            ulong[] rows = null;
            UIntPtr count;
            while (true)
                fixed (ulong* first = rows)
                    if (Fits(Native.mst_world_value_names(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }

        public MstRecollection Recall(ulong agent, string entry)
        {
            MstRecollection held;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_recall(handle, &agent, One, scratch.Text(entry), &held, Packed));
            return held;
        }

        public bool Recall(ulong[] agents, string entry, MstRecollection[] held, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                fixed (MstRecollection* rows = held)
                    return Check(Native.mst_world_recall(handle, ids, Rows(agents, held, count), scratch.Text(entry),
                                                         rows, Packed));
        }

        /// <summary>With neither a live `subject` nor a position, it clears the entry.</summary>
        public bool Remember(ulong agent, string entry, ulong subject = 0, MstVec3? position = null)
        {
            var held = new MstRecollection
            {
                Agent = subject,
                Position = position.GetValueOrDefault(),
                HasPosition = Flag(position.HasValue),
            };
            using (var scratch = Scratch.Open())
                return Check(Native.mst_world_remember(handle, &agent, One, scratch.Text(entry), &held, Packed));
        }

        /// <summary>A row's Position counts only with HasPosition = 1.</summary>
        public bool Remember(ulong[] agents, string entry, MstRecollection[] held, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                fixed (MstRecollection* rows = held)
                    return Check(Native.mst_world_remember(handle, ids, Rows(agents, held, count), scratch.Text(entry),
                                                           rows, Packed));
        }

        public double GetWorldValue(string name)
        {
            double number;
            using (var scratch = Scratch.Open())
            {
                byte* text = scratch.Text(name);
                Check(Native.mst_world_get_world_values(handle, &text, One, &number, Packed));
            }
            return number;
        }

        public void SetWorldValue(string name, double number)
        {
            using (var scratch = Scratch.Open())
            {
                byte* text = scratch.Text(name);
                Check(Native.mst_world_set_world_values(handle, &text, One, &number, Packed));
            }
        }

        /// <summary>
        /// Mst.StanceNeutral, StanceFriendly or StanceEnemy, in one direction. Null stands for having no faction.
        /// </summary>
        public int GetFactionStance(string faction, string towards)
        {
            uint stance;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_get_stance(handle, scratch.Text(faction), scratch.Text(towards), &stance));
            return (int)stance;
        }

        public void SetFactionStance(string faction, string towards, int stance)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_set_stance(handle, scratch.Text(faction), scratch.Text(towards), (uint)stance));
        }

        /// <summary>The agent's own if it has one, and otherwise that of their factions.</summary>
        public int GetStanceTowards(ulong agent, ulong other)
        {
            uint stance;
            Check(Native.mst_world_get_stances_towards(handle, &agent, One, &other, &stance, Packed));
            return (int)stance;
        }

        public bool GetStancesTowards(ulong[] agents, ulong[] others, int[] stances, int count)
        {
            fixed (ulong* ids = agents, otherIds = others)
            fixed (int* rows = stances)
                return Check(Native.mst_world_get_stances_towards(handle, ids, Rows(agents, others, stances, count),
                                                                  otherIds, (uint*)rows, Packed));
        }

        /// <summary>Mst.StanceFaction takes the agent's own stance back.</summary>
        public bool SetStanceTowards(ulong agent, ulong other, int stance) =>
            Check(Native.mst_world_set_stances_towards(handle, &agent, One, &other, (uint)stance));

        public bool SetStancesTowards(ulong[] agents, ulong[] others, int stance, int count)
        {
            fixed (ulong* ids = agents, otherIds = others)
                return Check(Native.mst_world_set_stances_towards(handle, ids, Rows(agents, others, count), otherIds,
                                                                  (uint)stance));
        }

        /// <summary>It goes one way, and is 0 until it is set.</summary>
        public float GetRelation(ulong agent, ulong other, string name)
        {
            float number;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_get_relations(handle, &agent, One, &other, scratch.Text(name), &number, Packed));
            return number;
        }

        public bool GetRelations(ulong[] agents, ulong[] others, string name, float[] numbers, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents, otherIds = others)
                fixed (float* rows = numbers)
                    return Check(Native.mst_world_get_relations(handle, ids, Rows(agents, others, numbers, count),
                                                                otherIds, scratch.Text(name), rows, Packed));
        }

        /// <summary>An agent keeps up to 1,024 stances and relations that are not 0.</summary>
        public bool SetRelation(ulong agent, ulong other, string name, float number)
        {
            using (var scratch = Scratch.Open())
                return Check(Native.mst_world_set_relations(handle, &agent, One, &other, scratch.Text(name), &number,
                                                            Packed));
        }

        public bool SetRelations(ulong[] agents, ulong[] others, string name, float[] numbers, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents, otherIds = others)
                fixed (float* rows = numbers)
                    return Check(Native.mst_world_set_relations(handle, ids, Rows(agents, others, numbers, count),
                                                                otherIds, scratch.Text(name), rows, Packed));
        }

        /// <summary>All of the agent's relations, with its own stances.</summary>
        public int GetRelationsOf(ulong agent, ref MstRelation[] rows)
        {
            UIntPtr count;
            for (var room = rows; ; room = rows)
                fixed (MstRelation* first = room)
                    if (Fits(Native.mst_world_relations_of(handle, agent, first, Length(room), &count), &count,
                             ref rows))
                        return (int)count;
        }

        /// <summary>Claims at once, if the target has room. No State owns the claim, and no message is sent.</summary>
        public bool Claim(ulong agent, ulong target, string purpose)
        {
            uint granted;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_claim(handle, agent, target, scratch.Text(purpose), &granted));
            return granted != 0;
        }

        /// <summary>Ends claims that Claim made. A target of 0 and a null purpose stand for all.</summary>
        public void ReleaseClaims(ulong agent, ulong target = 0, string purpose = null)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_release_claims(handle, agent, target, scratch.Text(purpose)));
        }

        /// <summary>Those that the agent holds.</summary>
        public int GetClaims(ulong agent, ref MstClaim[] claims)
        {
            UIntPtr count;
            for (var room = claims; ; room = claims)
                fixed (MstClaim* first = room)
                    if (Fits(Native.mst_world_claims(handle, agent, first, Length(room), &count), &count, ref claims))
                        return (int)count;
        }

        /// <summary>One for each holder and purpose.</summary>
        public int GetClaimsOn(ulong target, ref MstClaim[] claims)
        {
            UIntPtr count;
            for (var room = claims; ; room = claims)
                fixed (MstClaim* first = room)
                    if (Fits(Native.mst_world_claims_on(handle, target, first, Length(room), &count), &count,
                             ref claims))
                        return (int)count;
        }

        /// <summary>How many may claim the target for that purpose at a time.</summary>
        public long GetCapacity(ulong target, string purpose)
        {
            uint capacity;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_get_capacity(handle, target, scratch.Text(purpose), &capacity));
            return capacity;
        }
    }
}
