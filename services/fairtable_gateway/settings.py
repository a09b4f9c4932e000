from fairtable_runtime.environment import Flag, Seconds
from fairtable_runtime.settings import ServiceSettings


class GatewaySettings(ServiceSettings):
    http: str = "127.0.0.1:8000"
    proxies: str = ""
    no_limits: Flag = False
    drain_seconds: Seconds = 0

    @property
    def seconds_to_stop(self) -> float:
        return max(0, self.drain_seconds) + self.stop_seconds
