using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Tensors = System.Collections.Generic.IReadOnlyList<Ongrad.Tensor>;

namespace Ongrad.Interop;

/// <summary>Lets the core call an operator of the caller's. No exception crosses native code.</summary>
internal sealed unsafe class HostOperator(
    Func<IReadOnlyList<TensorType>, TensorMap, IEnumerable<TensorType>> infer,
    Func<Tensors, TensorMap, IEnumerable<Tensor>> forward,
    Func<Tensors, Tensors, Tensors, TensorMap, IEnumerable<Tensor?>>? backward)
{
    // A callback runs on the thread whose call it fails.
    [ThreadStatic]
    private static (ExceptionDispatchInfo Cause, string Message)? _failure;

    public void Register(string domain, string name)
    {
        var self = GCHandle.Alloc(this);
        try
        {
            delegate* unmanaged<nint, nint, void> onInfer = &OnInfer, onForward = &OnForward, onBackward = &OnBackward;
            Native.register_operator(
                domain, name, onInfer, onForward, backward is null ? null : onBackward,
                (delegate* unmanaged<nint, void>)&OnRelease, GCHandle.ToIntPtr(self));
        }
        catch
        {
            self.Free();
            throw;
        }
    }

    /// <summary>It returns if the failure with this message came from a native plug-in.</summary>
    public static void RethrowCauseOf(string message)
    {
        var failure = _failure;
        _failure = null;
        if (failure is { } kept && message.Contains(kept.Message, StringComparison.Ordinal)) kept.Cause.Throw();
    }

    [UnmanagedCallersOnly]
    private static void OnInfer(nint user, nint call) => Guard(user, call, static (self, call) => self.Infer(call));

    [UnmanagedCallersOnly]
    private static void OnForward(nint user, nint call) => Guard(user, call, static (self, call) => self.Forward(call));

    [UnmanagedCallersOnly]
    private static void OnBackward(nint user, nint call) =>
        Guard(user, call, static (self, call) => self.Backward(call));

    [UnmanagedCallersOnly]
    private static void OnRelease(nint user) => GCHandle.FromIntPtr(user).Free();

    private static void Guard(nint user, nint call, Action<HostOperator, nint> answer)
    {
        try
        {
            answer((HostOperator)GCHandle.FromIntPtr(user).Target!, call);
        }
        catch (Exception failure)
        {
            var message = Describe(failure);
            _failure = (ExceptionDispatchInfo.Capture(failure), message);
            Native.call_fail(call, message);
        }
    }

    private static string Describe(Exception failure)
    {
        try
        {
            return Text.Repaired($"{failure.GetType().Name}: {failure.Message}");
        }
        catch (Exception) // Message is the caller's code too.
        {
            return failure.GetType().Name;
        }
    }

    private void Infer(nint call)
    {
        Native.call_input_count(call, out var count);
        var inputs = new TensorType[count];
        for (var index = 0; index < count; index++)
        {
            Native.call_input_type(call, index, out var dtype, out var sizes, out var rank);
            inputs[index] = new((DType)dtype, new ReadOnlySpan<long>(sizes, (int)rank));
        }
        foreach (var type in infer(inputs, Attributes(call)) ?? throw GaveNull(nameof(infer)))
        {
            fixed (long* sizes = (type ?? throw GaveNull(nameof(infer))).Shape.AsSpan())
            {
                Native.call_add_type(call, (int)type.DType, sizes, type.Shape.Length);
            }
        }
    }

    private void Forward(nint call)
    {
        Native.call_inputs(call, out var inputs);
        AddResults(call, forward(TakeTensors(inputs), Attributes(call)) ?? throw GaveNull(nameof(forward)));
    }

    private void Backward(nint call)
    {
        Native.call_inputs(call, out var inputs);
        Native.call_outputs(call, out var outputs);
        Native.call_gradients(call, out var gradients);
        var results = backward!(TakeTensors(inputs), TakeTensors(outputs), TakeTensors(gradients), Attributes(call));
        AddResults(call, results ?? throw GaveNull(nameof(backward)));
    }

    private static TensorMap Attributes(nint call)
    {
        Native.call_attributes(call, out var attributes);
        return Take.Map(attributes);
    }

    private static Tensor[] TakeTensors(NativeHandle list) =>
        Take.List(list, item => Take.Tensor(NativeHandle.Unowned(item)));

    private static void AddResults(nint call, IEnumerable<Tensor?> results)
    {
        using var arguments = new Arguments();
        foreach (var result in results) Native.call_add_result(call, arguments.Borrow(result));
    }

    private static InvalidArgumentException GaveNull(string role) => new($"the {role} of an operator gave null");
}
