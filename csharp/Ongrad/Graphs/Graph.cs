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

    /// <summary>An empty graph whose seed decides the first weights of its layers, and its dropout masks.</summary>
    public Graph(long seed) : this() => SetSeed(seed);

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

    internal long OperationCount
    {
        get
        {
            Native.graph_operations(Handle, out var operations);
            using (operations)
            {
                Native.list_count(operations, out var count);
                return count;
            }
        }
    }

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
        var json = Json.Options(options?.Entries ?? []);
        using var arguments = new Arguments();
        var scope = Scope(arguments, Require.NotNull(name));
        Native.scope_variable(scope, arguments.Borrow(Require.NotNull(initial)), json, out var address);
        _handle.CountNativeBytes(initial.ByteCount);
        return Constrained(VariableAt(address), options?.Constraint);
    }

    /// <summary>Adds a variable that an initializer fills. The graph's seed and the name decide the values.</summary>
    public GraphVariable Variable(
        string name, IReadOnlyList<long> shape, Initializer initializer, DType dtype = DType.Float32,
        VariableOptions? options = null)
    {
        var json = Json.Options([("initializer", Require.NotNull(initializer).Options), .. options?.Entries ?? []]);
        using var arguments = new Arguments();
        var scope = Scope(arguments, Require.NotNull(name));
        fixed (long* sizes = Require.NotNull(shape).ToArray())
        {
            Native.scope_initialized_variable(scope, (int)dtype, sizes, shape.Count, json, out var address);
            _handle.CountNativeBytes(shape.Aggregate((long)ElementType.Of(dtype).Size, (bytes, size) => bytes * size));
            return Constrained(VariableAt(address), options?.Constraint);
        }
    }

    /// <summary>Adds an operator by name. An optional input that is left out is null.</summary>
    /// <remarks>An operator of <see cref="Library.RegisterOperator"/> is named "domain.Name".</remarks>
    public Operation Add(
        string opType, IEnumerable<Operand?> inputs, OpAttributes? attributes = null, string? name = null)
    {
        using var arguments = new Arguments();
        var operands = arguments.Addresses(Require.NotNull(inputs));
        var given = attributes?.ToNative(arguments) ?? NativeHandle.Null;
        fixed (nint* first = operands)
        {
            Native.scope_add(Scope(arguments, name), opType, first, operands.Length, given, out var operation);
            return OperationAt(operation);
        }
    }

    /// <summary>Adds a trainer's named loss, as a scalar. Cross-entropy takes labels or soft labels.</summary>
    public Output Loss(Loss loss, Operand output, Operand target, Operand? sampleWeights = null, string? name = null)
    {
        if (Require.NotNull(loss).Model is not null)
            throw new InvalidArgumentException("a loss that is a model serves only a trainer; build it from Ops");
        using var arguments = new Arguments();
        var operands = arguments.Addresses([Require.NotNull(output), Require.NotNull(target), sampleWeights]);
        fixed (nint* first = operands)
        {
            var count = sampleWeights is null ? 2 : 3;
            Native.scope_loss(Scope(arguments, name), first, count, Json.Options(loss.Options), out var result);
            return OutputAt(result);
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

    internal void SetSeed(long seed) => Native.graph_set_seed(
        Handle, seed >= 0 ? seed : throw new InvalidArgumentException($"the seed is {seed}; expected 0 or more"));

    internal Operation OperationAt(nint address) =>
        (Operation)_parts.GetOrAdd(address, _ => new Operation(this, new(this, address)));

    internal Input InputAt(nint address) => (Input)_parts.GetOrAdd(address, _ => new Input(this, new(this, address)));

    internal Output OutputAt(nint address) => (Output)_parts.GetOrAdd(address, _ => NewOutput(new(this, address)));

    internal Output? OutputOrNull(nint address) => address == 0 ? null : OutputAt(address);

    internal GraphVariable VariableAt(nint address) => (GraphVariable)OutputAt(address);

    private GraphVariable Constrained(GraphVariable variable, Func<GraphVariable, Output>? constraint)
    {
        if (constraint is null) return variable;
        using (NoControlDependencies())
        {
            foreach (var part in variable.Parts)
            {
                Native.variable_set_constraint(part.Part, Require.NotNull(constraint(part)).Part);
            }
        }
        return variable;
    }

    private Output NewOutput(Part part)
    {
        Native.output_operation(part, out var operation);
        Native.variable_parts(part, out var parts);
        var isVariable = Take.List(parts, address => address).Length > 0;
        return isVariable ? new GraphVariable(OperationAt(operation), part) : new Output(OperationAt(operation), part);
    }
}
