from repairs.models.job import Job, JobState
from repairs.models.parts import Order, Stock
from repairs.models.time import Forecast, GameSession

__all__ = ["Forecast", "GameSession", "Job", "JobState", "Order", "Stock"]
