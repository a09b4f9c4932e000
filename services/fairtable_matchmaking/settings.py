from fairtable_runtime.environment import Seconds
from fairtable_runtime.settings import ServiceSettings


class MatchmakingSettings(ServiceSettings):
    gather_seconds: Seconds = 15
    widen_seconds: Seconds = 2
    ready_check_seconds: Seconds = 30
    queue_absence_seconds: Seconds = 60
