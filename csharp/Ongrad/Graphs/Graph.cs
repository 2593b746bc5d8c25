using System.Collections.Concurrent;

namespace Ongrad;

/// <summary>A computation that is built one operation at a time, with <see cref="Ops"/>.</summary>
/// <remarks>
/// Its operations and outputs keep it alive, and need no disposing. A call that fails changes nothing, except that a
/// variable stays if its constraint fails.
/// </remarks>
public sealed unsafe partial class Graph : IDisposable
{
    private const long SmallestFootprint = 64 << 10;
    private readonly NativeHandle _handle;
    private readonly ConcurrentDictionary<nint, object> _parts = new();

    internal bool IsDisposed => _handle.IsDisposed;

    /// <summary>An empty graph.</summary>
    public Graph()
    {
        Native.graph_create(out _handle);
        Native.graph_root_scope(_handle, out _rootScope);
        _scopes.Enqueue(_rootScope);
        _handle.CountNativeBytes(SmallestFootprint);
    }

    /// <summary>Every operation, in the order in which they were added.</summary>
    public IReadOnlyList<Operation> Operations
    {
        get
        {
            Native.graph_operations(Handle, out var operations);
            return Take.List(operations, OperationAt);
        }
    }

    /// <summary>What an optimizer updates by default.</summary>
    public IReadOnlyList<GraphVariable> TrainableVariables
    {
        get
        {
            Native.graph_trainable_variables(Handle, out var variables);
            return Take.List(variables, VariableAt);
        }
    }

    internal NativeHandle Handle => _handle.Of(this);

    /// <summary>By its name, "operation:index". A bare "operation" means index 0.</summary>
    public Output GetOutput(string name)
    {
        Native.graph_output(Handle, name, out var output);
        return OutputAt(output);
    }

    /// <summary>Adds a tensor that each run feeds. Null leaves a dimension free, or the whole shape.</summary>
    public Output Input(string name, DType dtype, IReadOnlyList<long?>? shape = null)
    {
        using var arguments = new Arguments();
        fixed (long* sizes = shape?.Select(size => size ?? -1).ToArray())
        {
            var scope = Scope(arguments, Require.NotNull(name));
            Native.scope_input(scope, (int)dtype, sizes, shape?.Count ?? -1, out var output);
            return OutputAt(output);
        }
    }

    /// <summary>Adds a copy of the value.</summary>
    public Output Constant(Tensor value, string? name = null)
    {
        using var arguments = new Arguments();
        Native.scope_constant(Scope(arguments, name), arguments.Borrow(Require.NotNull(value)), out var output);
        _handle.CountNativeBytes(value.ByteCount);
        return OutputAt(output);
    }

    /// <summary>Adds a variable with a copy of the initial value.</summary>
    public GraphVariable Variable(string name, Tensor initial, VariableOptions? options = null)
    {
        var json = Json.Options(
            ("trainable", options?.Trainable), ("partitions", options?.Partitions), ("axis", options?.Axis));
        using var arguments = new Arguments();
        var scope = Scope(arguments, Require.NotNull(name));
        Native.scope_variable(scope, arguments.Borrow(Require.NotNull(initial)), json, out var address);
        _handle.CountNativeBytes(initial.ByteCount);
        var variable = VariableAt(address);
        if (options?.Constraint is not { } constraint) return variable;
        using (NoControlDependencies())
        {
            foreach (var part in variable.Parts)
            {
                Native.variable_set_constraint(part.Part, Require.NotNull(constraint(part)).Part);
            }
        }
        return variable;
    }

    /// <summary>Adds an operator by name. An optional input that is left out is null.</summary>
    public Operation Add(
        string opType, IEnumerable<Operand?> inputs, OpAttributes? attributes = null, string? name = null)
    {
        using var arguments = new Arguments();
        nint[] operands = [.. Require.NotNull(inputs).Select(arguments.Address)];
        var given = attributes?.ToNative(arguments) ?? NativeHandle.Null;
        fixed (nint* first = operands)
        {
            Native.scope_add(Scope(arguments, name), opType, first, operands.Length, given, out var operation);
            return OperationAt(operation);
        }
    }

    /// <summary>Adds one operation that runs all of these.</summary>
    public Operation Group(IEnumerable<Operation> operations, string? name = null)
    {
        using (ControlDependencies(operations)) return Ops.NoOp(name: name, graph: this).Op;
    }

    /// <summary>Adds the gradient of the sum of the targets for each source, which may be any tensor.</summary>
    public IReadOnlyList<Gradient> Gradients(
        IEnumerable<Output> targets, IEnumerable<Output> sources, GradientOptions? options = null)
    {
        using var arguments = new Arguments();
        var request = (options ?? new()).ToRequest(arguments, Require.NoNulls(targets), Require.NoNulls(sources));
        Native.scope_gradients(Scope(arguments, options?.Name), request, out var gradients);
        return Gradient.TakeAll(this, gradients);
    }

    /// <summary>Releases the native graph. Its operations and outputs can no longer be used.</summary>
    public void Dispose()
    {
        _handle.Dispose();
        foreach (var scope in _scopes) scope.Dispose();
    }

    internal Operation OperationAt(nint address) =>
        (Operation)_parts.GetOrAdd(address, _ => new Operation(this, new(this, address)));

    internal Input InputAt(nint address) => (Input)_parts.GetOrAdd(address, _ => new Input(this, new(this, address)));

    internal Output OutputAt(nint address) => (Output)_parts.GetOrAdd(address, _ => NewOutput(new(this, address)));

    internal Output? OutputOrNull(nint address) => address == 0 ? null : OutputAt(address);

    internal GraphVariable VariableAt(nint address) => (GraphVariable)OutputAt(address);

    private Output NewOutput(Part part)
    {
        Native.output_operation(part, out var operation);
        Native.variable_parts(part, out var parts);
        var isVariable = Take.List(parts, address => address).Length > 0;
        return isVariable ? new GraphVariable(OperationAt(operation), part) : new Output(OperationAt(operation), part);
    }
}
