"""The one exception for mistakes that a user can make and mend."""


class CapsNetError(ValueError):
    """Its message is one sentence that names the cause, fit to show without a traceback."""
