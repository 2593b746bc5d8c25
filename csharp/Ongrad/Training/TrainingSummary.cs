namespace Ongrad;

/// <summary>What a <see cref="Trainer"/> will train.</summary>
public sealed class TrainingSummary
{
    internal TrainingSummary(Answer json)
    {
        Trained = json["trained"].Integer;
        Frozen = json["frozen"].Integer;
        Reads = json["reads"].Text;
        Recovered = json["recovered"].List(entry => new TrainingFact(entry));
        Assumed = json["assumed"].List(entry => new TrainingFact(entry));
        Precision = json["precision"].Text;
        Device = json["device"].Text;
    }

    /// <summary>How many numbers train.</summary>
    public long Trained { get; }
    /// <summary>How many numbers of the other weights do not.</summary>
    public long Frozen { get; }
    /// <summary>What the loss takes the output for: "logits", "probabilities" or "values".</summary>
    public string Reads { get; }
    /// <summary>What the file proved, and Ongrad restored.</summary>
    public IReadOnlyList<TrainingFact> Recovered { get; }
    /// <summary>What Ongrad had to guess.</summary>
    public IReadOnlyList<TrainingFact> Assumed { get; }
    /// <summary>Of the arithmetic, such as "float32".</summary>
    public string Precision { get; }
    /// <summary>Where it runs, such as "cpu".</summary>
    public string Device { get; }
}

/// <summary>A statement about some tensors or nodes.</summary>
public sealed class TrainingFact
{
    internal TrainingFact(Answer json)
    {
        What = json["what"].Text;
        Names = json["names"].Texts;
        Override = json.Has("override") ? json["override"].Text : null;
    }

    /// <summary>The statement.</summary>
    public string What { get; }
    /// <summary>What it is about.</summary>
    public IReadOnlyList<string> Names { get; }
    /// <summary>For a guess, the option that decides otherwise.</summary>
    public string? Override { get; }
}
