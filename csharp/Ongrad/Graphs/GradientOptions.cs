namespace Ongrad;

/// <summary>How gradients are added to a graph.</summary>
public sealed class GradientOptions
{
    /// <summary>The gradient that arrives at each target: of its shape or a scalar, or null for ones.</summary>
    public IReadOnlyList<Operand?>? TargetGradients { get; init; }
    /// <summary>Tensors through which nothing flows back.</summary>
    public IReadOnlyList<Output>? Stops { get; init; }
    /// <summary>Whether a variable that is only gathered from gets a sparse gradient. By default, it does.</summary>
    public bool? Sparse { get; init; }
    /// <summary>Narrows an optimizer's default variables to those that the loss reads.</summary>
    public bool? OnlyRead { get; init; }
    /// <summary>An optimizer divides the gradients by the size of its communicator.</summary>
    public bool? ScaleLossByNumReplicas { get; init; }
    /// <summary>Names the new operations.</summary>
    public string? Name { get; init; }

    /// <summary>Options as they came, for the core to check.</summary>
    internal (string, object?)[] TensorFlowOptions { get; init; } = [];

    internal NativeHandle ToRequest(Arguments arguments, Output[] targets, Output[] sources)
    {
        if (TargetGradients is { Count: var count } && count != targets.Length)
        {
            throw new InvalidArgumentException($"there are {count} upstream gradients for {targets.Length} tensors");
        }
        var json = Json.Options([
            ("sparse", Sparse),
            ("only_read", OnlyRead),
            ("scale_loss_by_num_replicas", ScaleLossByNumReplicas),
            .. TensorFlowOptions]);
        Native.gradient_request_create(json, out var request);
        arguments.Own(request);
        for (var index = 0; index < targets.Length; index++)
        {
            var arriving = arguments.Address(TargetGradients?[index]);
            Native.gradient_request_add_target(request, targets[index].Part, arriving);
        }
        foreach (var source in sources) Native.gradient_request_add_source(request, source.Part);
        var stops = Require.NoNulls(Stops ?? [], nameof(Stops));
        foreach (var stop in stops) Native.gradient_request_add_stop(request, stop.Part);
        return request;
    }
}
