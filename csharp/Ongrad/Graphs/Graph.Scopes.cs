using System.Collections.Concurrent;

namespace Ongrad;

// A scope follows the flow of control that entered it, across awaits and into tasks that it starts. Those may outlast
// the using statement, so the native scopes live as long as the graph.
public sealed unsafe partial class Graph
{
    private readonly NativeHandle _rootScope;
    private readonly AsyncLocal<NativeHandle?> _currentScope = new();
    private readonly ConcurrentQueue<NativeHandle> _scopes = new();

    private NativeHandle CurrentScope => (_currentScope.Value ?? _rootScope).Of(this);

    /// <summary>Until the result is disposed, names begin with "name/", or "name_1/" if that scope exists.</summary>
    public IDisposable NameScope(string name)
    {
        Native.scope_sub_scope(CurrentScope, name, out var scope);
        return Enter(scope);
    }

    /// <summary>Until the result is disposed, new operations also wait for these, and see their writes.</summary>
    public IDisposable ControlDependencies(IEnumerable<Operation> operations)
    {
        using var arguments = new Arguments();
        var addresses = Array.ConvertAll(Require.NoNulls(operations), operation => arguments.Address(operation.Part));
        fixed (nint* first = addresses)
        {
            Native.scope_with_control_dependencies(CurrentScope, first, addresses.Length, out var scope);
            return Enter(scope);
        }
    }

    /// <summary>Until the result is disposed, new operations wait only for their inputs.</summary>
    public IDisposable NoControlDependencies()
    {
        Native.scope_with_no_control_dependencies(CurrentScope, out var scope);
        return Enter(scope);
    }

    /// <summary>Until the result is disposed, new operations record this device, which must be a CPU.</summary>
    public IDisposable Device(string name)
    {
        Native.scope_with_device(CurrentScope, name, out var scope);
        return Enter(scope);
    }

    /// <summary>Until the result is disposed, new operations have no prefix and wait only for their inputs.</summary>
    internal IDisposable RootScope() => new Override<NativeHandle>(_currentScope, null);

    internal NativeHandle Scope(Arguments arguments, string? opName)
    {
        if (opName is null) return CurrentScope;
        Native.scope_with_op_name(CurrentScope, opName, out var named);
        return arguments.Own(named);
    }

    private Override<NativeHandle> Enter(NativeHandle scope)
    {
        _scopes.Enqueue(scope);
        return new(_currentScope, scope);
    }
}
