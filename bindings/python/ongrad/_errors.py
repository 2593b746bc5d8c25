from threading import local

from . import _native


class Error(Exception):
    """The base of every exception that Ongrad raises."""


class InvalidArgumentError(Error, ValueError):
    """An array, a name or an option is not what was expected."""


class WrongTypeError(InvalidArgumentError, TypeError):
    """An argument is not of the Python type that was expected."""


class UnknownNameError(InvalidArgumentError, KeyError):
    """No input, output or weight has this name."""

    __str__ = Exception.__str__  # KeyError's would put the message in quotes


class InvalidModelError(Error, ValueError):
    """The file is not a well-formed ONNX model."""


class UnsupportedError(Error, NotImplementedError):
    """The model uses an operator, an opset or a dtype that Ongrad does not have."""


class NoGradientError(Error, ValueError):
    """A gradient that was asked for does not exist."""


class NotFiniteError(Error, FloatingPointError):
    """A step met NaN or infinity, and changed nothing."""


class UnreachedWeightsWarning(UserWarning):
    """The loss does not depend on some of the weights that were to train."""


class StateError(Error, RuntimeError):
    """The object cannot do this, or not yet."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or a folder does not exist."""


class OutOfMemoryError(Error, MemoryError):
    """Memory could not be allocated."""


class CommunicationError(Error, RuntimeError):
    """The ranks of a job cannot reach each other, or are out of step."""


class DeviceError(Error, RuntimeError):
    """A GPU is missing, lacks a feature, or was lost."""


_BY_CODE: dict[int, type[Error]] = {
    _native.ERROR_INVALID_ARGUMENT: InvalidArgumentError,
    _native.ERROR_UNKNOWN_NAME: UnknownNameError,
    _native.ERROR_INVALID_MODEL: InvalidModelError,
    _native.ERROR_UNSUPPORTED: UnsupportedError,
    _native.ERROR_NO_GRADIENT: NoGradientError,
    _native.ERROR_NOT_FINITE: NotFiniteError,
    _native.ERROR_FILE_NOT_FOUND: MissingFileError,
    _native.ERROR_IO: FileError,
    _native.ERROR_OUT_OF_MEMORY: OutOfMemoryError,
    _native.ERROR_COMMUNICATION: CommunicationError,
    _native.ERROR_DEVICE: DeviceError,
}


_this_thread = local()


def keep_callback_error(error: BaseException) -> None:
    """The call that the callback fails will raise it."""
    _this_thread.error = error


def from_native(code: int, message: str) -> BaseException:
    """Called by the native module."""
    if code == _native.ERROR_CALLBACK and "error" in vars(_this_thread):
        error: BaseException = vars(_this_thread).pop("error")
        if (note := f"in {message.partition(': ' + ascii(error))[0]}") not in getattr(error, "__notes__", ()):
            error.add_note(note)
        return error
    return _BY_CODE.get(code, Error)(message)
