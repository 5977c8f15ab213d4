using System;
using static Mindstack.Internal.Calls;

namespace Mindstack.Internal
{
    /// <summary>What one native World calls back: the game's answerer, and the threads that think.</summary>
    sealed unsafe class Host
    {
        static readonly IntPtr answer = Callback.Address<MstAnswerFn>(Answer);
        static readonly IntPtr giveAnswers = Callback.Address<MstGiveAnswersFn>(GiveAnswers);
        static readonly IntPtr parallelFor = Callback.Address<MstParallelForFn>(ParallelFor);
        static readonly IntPtr release = Callback.Address<MstReleaseFn>(Release);

        // Weak, or a World that its own answerer refers to could never be collected. The World holds the answerer.
        readonly WeakReference answerer;

        public Host(Delegate answerer) { this.answerer = new WeakReference(answerer); }

        public Workers Workers { get; } = new Workers();

        /// <summary>World.Dispose was called, so a caller takes what the States throw as they exit.</summary>
        public bool IsDisposedOf { get; set; }

        /// <summary>Its User is to be a handle to a Host.</summary>
        public static MstHostDef Define(HostOptions options)
        {
            if (options.Answerer != null && options.FullAnswerer != null)
                throw new ArgumentException("give an Answerer or a FullAnswerer, but not both", nameof(options));
            MstHostDef def;
            Interop.Check(Native.mst_host_def_init(&def, (UIntPtr)sizeof(MstHostDef)));
            def.Threads = (uint)options.Threads;
            def.PathQueries = Flag(options.PathQueries);
            def.QueryBudget = NotNegative(options.QueryBudget, nameof(options.QueryBudget));
            def.ReportsTransitions = Flag(options.ReportsTransitions);
            if (options.Threads > 1) def.ParallelFor = parallelFor;
            if (options.Answerer != null) def.AnswerQueries = answer;
            if (options.FullAnswerer != null) def.GiveAnswers = giveAnswers;
            def.Release = release;
            return def;
        }

        [MonoPInvokeCallback(typeof(MstReleaseFn))]
        static void Release(void* user)
        {
            var host = Callback.Held<Host>(user);
            host.Workers.Stop();
            // On the finalizer's thread, the exception would come out of some other object's finalizer.
            if (!host.IsDisposedOf) Callback.Take();
            Callback.Free(user);
        }

        [MonoPInvokeCallback(typeof(MstParallelForFn))]
        static void ParallelFor(void* user, uint count, IntPtr job, void* data) =>
            Callback.Held<Host>(user).Workers.Run((int)count, job, data);

        [MonoPInvokeCallback(typeof(MstAnswerFn))]
        static int Answer(void* user, MstQuery* queries, float* fractions, UIntPtr count) =>
            AnswerEach(user, queries, fractions, null, (int)count);

        [MonoPInvokeCallback(typeof(MstGiveAnswersFn))]
        static int GiveAnswers(void* user, MstQuery* queries, MstAnswer* answers, UIntPtr count) =>
            AnswerEach(user, queries, null, answers, (int)count);

        static int AnswerEach(void* user, MstQuery* queries, float* fractions, MstAnswer* answers, int count)
        {
            object answerer = Callback.Held<Host>(user).answerer.Target;
            if (answerer == null) return Mst.Failed;
            var call = Callback.Begin();
            try
            {
                for (int i = 0; i < count; ++i)
                {
                    MstQuery query = queries[i];
                    if (answers != null) ((FullQueryAnswerer)answerer)(ref query, ref answers[i]);
                    else fractions[i] = ((QueryAnswerer)answerer)(ref query);
                }
                return Mst.Ok;
            }
            catch (Exception exception)
            {
                call.Keep(exception);
                return Mst.Failed;
            }
            finally { call.End(); }
        }
    }
}
