using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // Saves, reloading, rollback and groups. Loading runs no hooks but Restore.
    public sealed unsafe partial class World
    {
        public byte[] Save() =>
            ReadBytes((first, capacity, size) => Native.mst_world_save(handle, first, capacity, size));

        /// <summary>The same into a buffer that is kept, which saves the work of asking for the size.</summary>
        public int Save(ref byte[] buffer)
        {
            UIntPtr count;
            for (var room = buffer; ; room = buffer)
                fixed (byte* first = room)
                    if (Fits(Native.mst_world_save(handle, first, Length(room), &count), &count, ref buffer))
                        return (int)count;
        }

        /// <summary>It is written whole or not at all.</summary>
        public void SaveFile(string path)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_world_save_file(handle, scratch.Text(path)));
        }

        /// <summary>From what Save returned. Its agents keep their ids. See GetLoadReport and OpenHostTasks.</summary>
        public static World FromSave(Library library, byte[] save, QueryAnswerer answerer = null, int threads = 1) =>
            Load(library, save, new HostOptions { Answerer = answerer, Threads = threads });

        /// <summary>As FromSave, with all the options.</summary>
        public static World Load(Library library, byte[] save, HostOptions host = null)
        {
            MstLibraryHandle definitions = NotNull(library, nameof(library)).Handle;
            return new World(host, (MstHostDef* def, out MstWorldHandle made) =>
            {
                fixed (byte* bytes = NotNull(save, nameof(save)))
                    return Native.mst_world_create_from_save(definitions, bytes, Length(save), def, out made);
            });
        }

        public static World LoadFile(Library library, string path, HostOptions host = null)
        {
            MstLibraryHandle definitions = NotNull(library, nameof(library)).Handle;
            return new World(host, (MstHostDef* def, out MstWorldHandle made) =>
            {
                using (var scratch = Scratch.Open())
                    return Native.mst_world_create_from_file(definitions, scratch.Text(path), def, out made);
            });
        }

        /// <summary>
        /// Replaces this World's agents, time and settings with a save's. If it is refused, they stay.
        /// </summary>
        public void LoadInPlace(byte[] save)
        {
            fixed (byte* bytes = NotNull(save, nameof(save)))
                Check(Native.mst_world_load_in_place(handle, bytes, Length(save)));
        }

        /// <summary>
        /// Adopts its Library's present definitions. If they do not link, it throws, and the running ones stay.
        /// </summary>
        public void Reload() => Check(Native.mst_world_reload(handle));

        /// <summary>The same with another Library, which is the World's from then on.</summary>
        public void ReloadFrom(Library library) =>
            Check(Native.mst_world_reload_from(handle, NotNull(library, nameof(library)).Handle));

        /// <summary>
        /// What the latest load, reload or import kept. `notes` has a line for each kind of thing that it dropped or
        /// changed, or is "". It takes the place of the report's Notes, which is null.
        /// </summary>
        public MstLoadReport GetLoadReport(out string notes)
        {
            MstLoadReport report;
            Check(Native.mst_world_get_load_report(handle, &report, (UIntPtr)sizeof(MstLoadReport)));
            notes = FromUtf8(report.Notes);
            report.Notes = null; // The next call would leave it dangling.
            return report;
        }

        /// <summary>Copies the World into the Snapshot, for rollback. Undrained rows are copied too.</summary>
        public void TakeSnapshot(Snapshot into) =>
            Check(Native.mst_world_snapshot(handle, NotNull(into, nameof(into)).Handle));

        /// <summary>Goes back to a Snapshot of this World, which must not have loaded or reloaded since.</summary>
        public void Restore(Snapshot snapshot) =>
            Check(Native.mst_world_restore(handle, NotNull(snapshot, nameof(snapshot)).Handle));

        /// <summary>Of all that decides what happens next. It can be compared within one release.</summary>
        public ulong StateHash()
        {
            ulong hash;
            Check(Native.mst_world_state_hash(handle, &hash));
            return hash;
        }

        /// <summary>
        /// The first agent and field in which the Worlds differ, in words; "" if their hashes are equal.
        /// </summary>
        public string FirstDifference(World other)
        {
            MstWorldHandle theirs = NotNull(other, nameof(other)).handle;
            return ReadText((first, capacity, size) =>
                Native.mst_world_first_difference(handle, theirs, first, capacity, size));
        }

        /// <summary>
        /// A group, for another World. Each agent needs a key. They stay in this World until they are removed.
        /// </summary>
        public byte[] ExportAgents(ulong[] agents, int count)
        {
            return ReadBytes((first, capacity, size) =>
            {
                fixed (ulong* ids = agents)
                    return Native.mst_world_export_agents(handle, ids, Rows(agents, count), first, capacity, size);
            });
        }

        /// <summary>Adds a group, and returns the new ids. It is refused if one of their keys is in use.</summary>
        public ulong[] ImportAgents(byte[] group)
        {
            fixed (byte* bytes = NotNull(group, nameof(group)))
                Check(Native.mst_world_import_agents(handle, bytes, Length(group)));
            ulong[] rows = null;
            UIntPtr count;
            while (true)
                fixed (ulong* first = rows)
                    if (Fits(Native.mst_world_imported_agents(handle, first, Length(rows), &count), &count, ref rows))
                        return Trimmed(rows, (int)count);
        }
    }
}
