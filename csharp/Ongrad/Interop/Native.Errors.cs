namespace Ongrad.Interop;

// SWIG writes the rest of this class from ongrad.h.
internal static partial class Native
{
    static Native() => require_abi(ABI_MAJOR, ABI_MINOR);

    private static void Check(nint error)
    {
        if (error == 0) return;
        var (code, message) = ((ErrorCode)error_code(error), error_message(error));
        release(error);
        if (code == ErrorCode.Callback) HostOperator.RethrowCauseOf(message);
        throw OngradException.Of(code, message);
    }
}
