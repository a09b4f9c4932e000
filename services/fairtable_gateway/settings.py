from fairtable_runtime.environment import Flag, Seconds
from fairtable_runtime.settings import ServiceSettings


class GatewaySettings(ServiceSettings):
    http: str = "127.0.0.1:8000"
    proxies: str = ""
    no_limits: Flag = False
    drain_seconds: Seconds = 0
