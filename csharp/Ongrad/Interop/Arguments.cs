using System.Buffers;

namespace Ongrad.Interop;

/// <summary>The native arguments of one call: its temporary handles, pinned memory and leased objects.</summary>
internal sealed unsafe class Arguments : IDisposable
{
    private readonly List<IDisposable> _held = [];
    private readonly List<MemoryHandle> _pins = [];

    public NativeHandle Own(NativeHandle handle)
    {
        _held.Add(handle);
        return handle;
    }

    /// <summary>Keeps an object, and the memory that it has pinned, even if its owner is disposed meanwhile.</summary>
    public NativeHandle Hold(NativeHandle? handle)
    {
        if (handle is null) return NativeHandle.Null;
        _held.Add(new Lease(handle));
        return handle;
    }

    /// <summary>A native tensor over the same memory, or NULL for null.</summary>
    public NativeHandle Borrow(Tensor? tensor)
    {
        if (tensor is null) return NativeHandle.Null;
        if (tensor.DType == DType.String) return CopyOfStrings(tensor);
        _pins.Add(tensor.Pin());
        fixed (long* shape = tensor.Shape.AsSpan())
        {
            Native.tensor_borrow(
                (int)tensor.DType, shape, tensor.Shape.Length, _pins[^1].Pointer, tensor.ByteCount, out var borrowed);
            return Own(borrowed);
        }
    }

    public NativeHandle Names(IEnumerable<string> texts)
    {
        Native.names_create(out var names);
        Own(names);
        foreach (var text in texts) Native.names_append(names, text);
        return names;
    }

    private NativeHandle CopyOfStrings(Tensor tensor)
    {
        var strings = Names(tensor.ToStrings());
        fixed (long* shape = tensor.Shape.AsSpan())
        {
            Native.tensor_from_strings(shape, tensor.Shape.Length, strings, out var copy);
            return Own(copy);
        }
    }

    public NativeHandle Map(TensorMap tensors)
    {
        Native.tensor_map_create(out var map);
        Own(map);
        foreach (var (name, tensor) in tensors) Native.tensor_map_set(map, name, Borrow(tensor));
        return map;
    }

    /// <summary>A native batch over the same memory, or NULL for null.</summary>
    public NativeHandle Batch(Batch? batch)
    {
        if (batch is null) return NativeHandle.Null;
        Native.batch_create(Map(batch.Inputs), Borrow(batch.Target), out var borrowed);
        Own(borrowed);
        if (batch.TargetInputs is not null) Native.batch_set_target_inputs(borrowed, Map(batch.TargetInputs));
        if (batch.SampleWeights is not null) Native.batch_set_sample_weights(borrowed, Borrow(batch.SampleWeights));
        return borrowed;
    }

    /// <summary>A native batch that owns its memory.</summary>
    public NativeHandle CopyOfInputs(Batch batch)
    {
        Native.tensor_map_create(out var map);
        Own(map);
        foreach (var (name, tensor) in Require.NotNull(batch).Inputs) Native.tensor_map_set(map, name, Copy(tensor));
        Native.batch_create(map, NativeHandle.Null, out var copy);
        return Own(copy);
    }

    private NativeHandle Copy(Tensor tensor)
    {
        if (tensor.DType == DType.String) return CopyOfStrings(tensor);
        using var pin = tensor.Pin();
        fixed (long* shape = tensor.Shape.AsSpan())
        {
            Native.tensor_copy(
                (int)tensor.DType, shape, tensor.Shape.Length, pin.Pointer, tensor.ByteCount, out var copy);
            return Own(copy);
        }
    }

    public nint Address(Part part)
    {
        _held.Add(part.Lease());
        return part.Address;
    }

    public nint Address(Tensor tensor) => Borrow(tensor).DangerousGetHandle();

    public nint Address(Operand? operand) => operand switch
    {
        null => 0,
        Literal literal => Address(literal.Value),
        _ => Address(operand.ToOutput().Part),
    };

    public nint[] Addresses(IEnumerable<Operand?> operands) => [.. operands.Select(Address)];

    /// <summary>For a native object that goes on borrowing after the call.</summary>
    public void LeavePinsTo(NativeHandle borrower)
    {
        borrower.KeepPinned([.. _pins]);
        _pins.Clear();
    }

    public void Dispose()
    {
        foreach (var held in _held) held.Dispose();
        foreach (var pin in _pins) pin.Dispose();
    }
}
