namespace Ongrad;

/// <summary>A tensor that keeps its value between runs. A partitioned one is stored as several variables.</summary>
public sealed class GraphVariable : Output
{
    internal GraphVariable(Operation operation, Part part) : base(operation, part) { }

    /// <summary>Reading gives a copy, and setting changes the variable at once.</summary>
    public Tensor Value
    {
        get
        {
            Native.variable_get(Part, out var value);
            return Take.Tensor(value);
        }
        set
        {
            using var arguments = new Arguments();
            Native.variable_set(Part, arguments.Borrow(Require.NotNull(value)));
        }
    }

    /// <summary>The parts of a partitioned variable, or else the variable itself.</summary>
    public IReadOnlyList<GraphVariable> Parts
    {
        get
        {
            Native.variable_parts(Part, out var parts);
            return Take.List(parts, Graph.VariableAt);
        }
    }

    /// <summary>The new value. The variable takes it in each run that needs this output.</summary>
    public Output Assign(Operand value, string? name = null) => Write("Assign", value, name);

    /// <summary>Like <see cref="Assign"/>, and adds the value.</summary>
    public Output AssignAdd(Operand value, string? name = null) => Write("AssignAdd", value, name);

    /// <summary>Like <see cref="Assign"/>, and subtracts the value.</summary>
    public Output AssignSub(Operand value, string? name = null) => Write("AssignSub", value, name);

    /// <summary>Like <see cref="Assign"/>, with a value for each part.</summary>
    public Output AssignParts(IEnumerable<Operand> values, string? name = null) => Write("Assign", values, name);

    /// <summary>Like <see cref="AssignAdd"/>, with a value for each part.</summary>
    public Output AssignAddParts(IEnumerable<Operand> values, string? name = null) => Write("AssignAdd", values, name);

    /// <summary>Like <see cref="AssignSub"/>, with a value for each part.</summary>
    public Output AssignSubParts(IEnumerable<Operand> values, string? name = null) => Write("AssignSub", values, name);

    private Output Write(string type, Operand value, string? name)
    {
        using var arguments = new Arguments();
        var operand = arguments.Address(Require.NotNull(value));
        Native.scope_assign(Graph.Scope(arguments, name), type, Part, operand, out var output);
        return Graph.OutputAt(output);
    }

    private unsafe Output Write(string type, IEnumerable<Operand> values, string? name)
    {
        using var arguments = new Arguments();
        var operands = Array.ConvertAll(Require.NoNulls(values), arguments.Address);
        fixed (nint* first = operands)
        {
            Native.scope_assign_parts(Graph.Scope(arguments, name), type, Part, first, operands.Length, out var output);
            return Graph.OutputAt(output);
        }
    }
}

/// <summary>The options of a variable of a <see cref="Graph"/>.</summary>
public sealed class VariableOptions
{
    /// <summary>Whether optimizers update it by default. Floats are trainable unless this says otherwise.</summary>
    public bool? Trainable { get; init; }
    /// <summary>Stores it as at most this many variables, of which the first may be one longer.</summary>
    public int? Partitions { get; init; }
    /// <summary>The axis along which it is partitioned, 0 by default.</summary>
    public int? Axis { get; init; }
    /// <summary>Builds, from the variable or each part, the value that it takes after an optimizer's update.</summary>
    public Func<GraphVariable, Output>? Constraint { get; init; }

    internal (string, object?)[] Entries => [("trainable", Trainable), ("partitions", Partitions), ("axis", Axis)];
}
