namespace Ongrad;

/// <summary>The base of Ongrad's exceptions. A call that throws one leaves its objects as they were.</summary>
public class OngradException : Exception
{
    internal OngradException(ErrorCode code, string message) : base(message) => Code = code;

    /// <summary>The kind of failure.</summary>
    public ErrorCode Code { get; }

    internal static OngradException Of(ErrorCode code, string message) => code switch
    {
        ErrorCode.InvalidArgument => new InvalidArgumentException(message),
        ErrorCode.UnknownName => new UnknownNameException(message),
        ErrorCode.InvalidModel => new InvalidModelException(message),
        ErrorCode.Unsupported => new UnsupportedException(message),
        ErrorCode.NoGradient => new NoGradientException(message),
        ErrorCode.NotFinite => new NotFiniteException(message),
        ErrorCode.FileNotFound => new MissingFileException(message),
        ErrorCode.IO => new FileException(message),
        ErrorCode.OutOfMemory => new NativeOutOfMemoryException(message),
        ErrorCode.Communication => new CommunicationException(message),
        ErrorCode.Device => new DeviceException(message),
        _ => new OngradException(code, message),
    };
}

/// <summary>A value, shape, dtype or option is wrong.</summary>
public class InvalidArgumentException : OngradException
{
    internal InvalidArgumentException(string message, ErrorCode code = ErrorCode.InvalidArgument)
        : base(code, message) { }
}

/// <summary>No tensor, operator or attribute has that name.</summary>
public sealed class UnknownNameException : InvalidArgumentException
{
    internal UnknownNameException(string message) : base(message, ErrorCode.UnknownName) { }
}

/// <summary>The data is not a valid ONNX model, checkpoint or file of weights.</summary>
public sealed class InvalidModelException : OngradException
{
    internal InvalidModelException(string message) : base(ErrorCode.InvalidModel, message) { }
}

/// <summary>It is valid, but Ongrad cannot do it.</summary>
public sealed class UnsupportedException : OngradException
{
    internal UnsupportedException(string message) : base(ErrorCode.Unsupported, message) { }
}

/// <summary>A gradient is needed where there is none.</summary>
public sealed class NoGradientException : OngradException
{
    internal NoGradientException(string message) : base(ErrorCode.NoGradient, message) { }
}

/// <summary>A loss or a gradient is NaN or infinite. Nothing was changed.</summary>
public sealed class NotFiniteException : OngradException
{
    internal NotFiniteException(string message) : base(ErrorCode.NotFinite, message) { }
}

/// <summary>A file or its folder does not exist.</summary>
public sealed class MissingFileException : FileException
{
    internal MissingFileException(string message) : base(message, ErrorCode.FileNotFound) { }
}

/// <summary>A file could not be read or written.</summary>
public class FileException : OngradException
{
    internal FileException(string message, ErrorCode code = ErrorCode.IO) : base(code, message) { }
}

/// <summary>The ranks of a job cannot reach each other, or are out of step.</summary>
public sealed class CommunicationException : OngradException
{
    internal CommunicationException(string message) : base(ErrorCode.Communication, message) { }
}

/// <summary>A GPU is missing, lacks a feature, or was lost.</summary>
public sealed class DeviceException : OngradException
{
    internal DeviceException(string message) : base(ErrorCode.Device, message) { }
}

/// <summary>The native library could not allocate memory.</summary>
public sealed class NativeOutOfMemoryException : OngradException
{
    internal NativeOutOfMemoryException(string message) : base(ErrorCode.OutOfMemory, message) { }
}
