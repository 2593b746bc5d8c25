namespace Ongrad;

/// <summary>The kinds of failure. Later versions may add more.</summary>
public enum ErrorCode
{
    /// <summary>A fault in Ongrad itself.</summary>
    Internal = Native.ERROR_INTERNAL,
    /// <summary>A value, shape, dtype or option is wrong.</summary>
    InvalidArgument = Native.ERROR_INVALID_ARGUMENT,
    /// <summary>No tensor, operator or attribute has that name.</summary>
    UnknownName = Native.ERROR_UNKNOWN_NAME,
    /// <summary>The data is not a valid ONNX model, checkpoint or file of weights.</summary>
    InvalidModel = Native.ERROR_INVALID_MODEL,
    /// <summary>It is valid, but Ongrad cannot do it.</summary>
    Unsupported = Native.ERROR_UNSUPPORTED,
    /// <summary>A gradient is needed where there is none.</summary>
    NoGradient = Native.ERROR_NO_GRADIENT,
    /// <summary>A loss or a gradient is NaN or infinite. Nothing was changed.</summary>
    NotFinite = Native.ERROR_NOT_FINITE,
    /// <summary>A file or its folder does not exist.</summary>
    FileNotFound = Native.ERROR_FILE_NOT_FOUND,
    /// <summary>A file could not be read or written.</summary>
    IO = Native.ERROR_IO,
    /// <summary>The native library could not allocate memory.</summary>
    OutOfMemory = Native.ERROR_OUT_OF_MEMORY,
    /// <summary>The ranks of a job cannot reach each other, or are out of step.</summary>
    Communication = Native.ERROR_COMMUNICATION,
    /// <summary>An operator of a native plug-in has failed. One in .NET throws its own exception instead.</summary>
    Callback = Native.ERROR_CALLBACK,
    /// <summary>A GPU is missing, lacks a feature, or was lost.</summary>
    Device = Native.ERROR_DEVICE,
}
