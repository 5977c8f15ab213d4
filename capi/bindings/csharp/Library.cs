using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Named definitions, at first the stock ones. A name that is defined again replaces the old one. Loading only
    /// parses, and a World links. Any thread may use it.
    /// </summary>
    public sealed unsafe partial class Library : IDisposable
    {
        /// <summary>For calls to Native.</summary>
        public MstLibraryHandle Handle { get; }

        public Library()
        {
            MstLibraryHandle handle;
            Check(Native.mst_library_create(out handle));
            Handle = handle;
        }

        Library(MstLibraryHandle handle) { Handle = handle; }

        /// <summary>Its Worlds go on without it.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// An independent copy. `overrides` changes some values, and is text in the shape of a definitions file.
        /// </summary>
        public Library Variant(string overrides = null)
        {
            MstLibraryHandle copy;
            using (var scratch = Scratch.Open())
                Check(Native.mst_library_variant(Handle, scratch.Text(overrides), out copy));
            return new Library(copy);
        }

        /// <summary>A file, or every .plist, .json and .xml file in a folder and below it.</summary>
        public void Load(string path)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_library_load(Handle, scratch.Text(path)));
        }

        /// <summary>A file in memory, such as a TextAsset's bytes. The last part of its name names a machine.</summary>
        public void Load(string name, byte[] bytes) => LoadFiles(new DefinitionFile(name, bytes));

        /// <summary>A file in a string.</summary>
        public void LoadText(string name, string text) => Load(name, System.Text.Encoding.UTF8.GetBytes(text));

        /// <summary>Several files in memory. If one has a mistake, none is loaded.</summary>
        public void LoadFiles(params DefinitionFile[] files)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_library_load_memory(Handle, scratch.Files(files), Length(files)));
        }

        /// <summary>
        /// A kit that is built in, such as "stealth". It replaces stock definitions, but none of the game's.
        /// </summary>
        public void LoadKit(string name)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_library_load_kit(Handle, scratch.Text(name)));
        }

        /// <summary>Oolite's ships, as archetypes.</summary>
        public void LoadShipdata(string path)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_library_load_shipdata(Handle, scratch.Text(path)));
        }

        public void LoadShipdata(string name, byte[] bytes)
        {
            DefinitionFile[] file = { new DefinitionFile(name, bytes) };
            using (var scratch = Scratch.Open())
                Check(Native.mst_library_load_shipdata_memory(Handle, scratch.Files(file)));
        }

        /// <summary>Takes back all that a file, a folder or a kit defined. A World sees that when it reloads.</summary>
        public void Forget(string path)
        {
            using (var scratch = Scratch.Open()) Check(Native.mst_library_forget(Handle, scratch.Text(path)));
        }

        /// <summary>Forgets one definition. A World keeps it until it reloads.</summary>
        public void Remove(string section, string name)
        {
            using (var scratch = Scratch.Open())
                Check(Native.mst_library_remove(Handle, scratch.Text(section), scratch.Text(name)));
        }

        /// <summary>
        /// Reads the files and folders that were loaded by path again, and returns the names of those that have
        /// changed, come or gone. If there are any, call World.Reload.
        /// </summary>
        public string[] Refresh()
        {
            UIntPtr changed;
            Check(Native.mst_library_refresh(Handle, &changed));
            IntPtr[] rows = null;
            UIntPtr count;
            while (true)
                fixed (IntPtr* first = rows)
                    if (Fits(Native.mst_last_refreshed((byte**)first, Length(rows), &count), &count, ref rows))
                        return Converted(rows, count, text => FromUtf8((byte*)text));
        }

        /// <summary>The names in a section, such as "archetypes", in alphabetical order.</summary>
        public string[] GetNames(string section)
        {
            IntPtr[] rows = null;
            UIntPtr count;
            while (true)
                using (var scratch = Scratch.Open())
                    fixed (IntPtr* first = rows)
                        if (Fits(Native.mst_library_names(Handle, scratch.Text(section), (byte**)first, Length(rows),
                                                          &count), &count, ref rows))
                            return Converted(rows, count, text => FromUtf8((byte*)text));
        }

        /// <summary>A definition as it was written, in JSON.</summary>
        public string ToJson(string section, string name)
        {
            using (var scratch = Scratch.Open())
                return ReadText((first, capacity, size) =>
                    Native.mst_library_to_json(Handle, scratch.Text(section), scratch.Text(name), first, capacity,
                                               size));
        }

        /// <summary>The errors and warnings that making a World under those rules would give.</summary>
        public DefinitionProblem[] FindProblems(int rules = Mst.RulesStandard)
        {
            MstDiagnostic[] rows = null;
            UIntPtr count;
            while (true)
                fixed (MstDiagnostic* first = rows)
                    if (Fits(Native.mst_library_check(Handle, (uint)rules, first, Length(rows), &count), &count,
                             ref rows))
                        return Converted(rows, count, row => new DefinitionProblem(row));
        }

        /// <summary>
        /// What is wrong in the files, if they were loaded into this Library, which is not changed. A file that cannot
        /// be parsed is a finding.
        /// </summary>
        public LintFinding[] Lint(DefinitionFile[] files, LintOptions options = null)
        {
            MstLintDef def;
            Check(Native.mst_lint_def_init(&def, (UIntPtr)sizeof(MstLintDef)));
            options = options ?? new LintOptions();
            using (var scratch = Scratch.Open())
            {
                def.Strict = Flag(options.Strict);
                def.Context = scratch.Files(options.Context);
                def.ContextCount = (uint)Length(options.Context);
                def.Allow = scratch.Texts(options.Allow);
                def.AllowCount = (uint)Length(options.Allow);
                def.Ignore = scratch.Texts(options.Ignore);
                def.IgnoreCount = (uint)Length(options.Ignore);
                MstFile* copies = scratch.Files(NotNull(files, nameof(files)));
                var rows = new MstFullFinding[64]; // Asking for the count costs as much as linting.
                UIntPtr count;
                while (true)
                    fixed (MstFullFinding* first = rows)
                        if (Fits(Native.mst_library_lint_fully(Handle, copies, Length(files), &def, first, Length(rows),
                                                               &count), &count, ref rows))
                            return Converted(rows, count, row => new LintFinding(row));
            }
        }
    }
}
