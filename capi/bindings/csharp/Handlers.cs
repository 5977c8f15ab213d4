using System;

namespace Mindstack.Internal
{
    /// <summary>
    /// The native callbacks of commands, batches and inputs. Each `user` is a handle to the game's delegate.
    /// </summary>
    static unsafe class Handlers
    {
        public static readonly IntPtr Command = Callback.Address<MstCommandFn>(RunCommand);
        public static readonly IntPtr Batch = Callback.Address<MstBatchFn>(RunBatch);
        public static readonly IntPtr Input = Callback.Address<MstInputFn>(RunInput);

        [MonoPInvokeCallback(typeof(MstCommandFn))]
        static void RunCommand(void* user, IntPtr context, MstCommand* row)
        {
            var call = Callback.Begin();
            try { Callback.Held<HostCommandHandler>(user)(new AgentContext(context, call.Serial), *row); }
            catch (Exception exception) { call.Fail(context, exception); }
            finally { call.End(); }
        }

        [MonoPInvokeCallback(typeof(MstBatchFn))]
        static void RunBatch(void* user, MstBatch* batch)
        {
            var call = Callback.Begin();
            try { Callback.Held<BatchHandler>(user)(new Batch(batch, call.Serial)); }
            catch (Exception exception)
            {
                call.Keep(exception);
                using (var scratch = Scratch.Open())
                    _ = Native.mst_batch_fail(batch, scratch.Text(Callback.Describe(exception)));
            }
            finally { call.End(); }
        }

        [MonoPInvokeCallback(typeof(MstInputFn))]
        static int RunInput(void* user, MstInputBatch* batch, float* numbers, UIntPtr count)
        {
            var call = Callback.Begin();
            try
            {
                var read = Callback.Held<HostInput>(user);
                for (int row = 0; row < (int)count; ++row) numbers[row] = read(new InputRow(batch, row));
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
