from fairtable_runtime.environment import Seconds
from fairtable_runtime.settings import ServiceSettings


class ReviewSettings(ServiceSettings):
    arbiter_seconds: Seconds = 15 * 60
