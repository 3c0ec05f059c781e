class Refusal(Exception):
    """An action that cannot be done as asked. Nothing is recorded, and the user is told why."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Conflict(Refusal):
    """A sound request that the campaign has moved past. `details` go to API callers."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details
