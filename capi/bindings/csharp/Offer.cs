using System;

namespace Mindstack.Internal
{
    /// <summary>
    /// A `user` for one call. The library releases it only if that call succeeds, and otherwise Dispose does.
    /// </summary>
    sealed unsafe class Offer : IDisposable
    {
        bool isTaken;

        public Offer(object user) { Pointer = Callback.Hold(user); }

        public void* Pointer { get; }

        public void Settle(int status)
        {
            isTaken = status == Mst.Ok;
            Interop.Check(status);
        }

        public void Dispose()
        {
            if (!isTaken) Callback.Free(Pointer);
        }
    }
}
