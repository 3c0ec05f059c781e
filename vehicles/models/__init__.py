from vehicles.models.design import Design, System
from vehicles.models.link import SecretLink
from vehicles.models.vehicle import Fate, Loss, Person, Vehicle

__all__ = ["Design", "Fate", "Loss", "Person", "SecretLink", "System", "Vehicle"]
