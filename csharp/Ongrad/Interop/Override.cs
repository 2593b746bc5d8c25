namespace Ongrad.Interop;

/// <summary>Gives a variable of the flow of control another value, until it is disposed.</summary>
internal sealed class Override<T> : IDisposable where T : class
{
    private readonly AsyncLocal<T?> _current;
    private readonly T? _outer;
    private bool _hasExited;

    public Override(AsyncLocal<T?> current, T? value)
    {
        (_current, _outer) = (current, current.Value);
        current.Value = value;
    }

    public void Dispose()
    {
        if (!_hasExited) _current.Value = _outer;
        _hasExited = true;
    }
}
