namespace Ongrad.Compat;

/// <summary>A dictionary under LostTech's name, such as the feeds of a run.</summary>
public sealed class PythonDict<TKey, TValue> : Dictionary<TKey, TValue> where TKey : notnull;
