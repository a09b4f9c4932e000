"""A service's copy of the site's settings, so that using them costs no call and outlasts an outage."""

import asyncio

from grpc import aio

from fairtable_proto.v1.site_pb2 import GetSiteRequest, Site
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from fairtable_runtime.asyncutil import Notifier, monotonic
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc import ApiError, call

CATCH_UP_SECONDS = 1


class SiteCopy:
    def __init__(self, accounts: aio.Channel) -> None:
        self._stub = SiteServiceStub(accounts)
        self.settings = Site()
        self._heard = Notifier()

    @property
    def loaded(self) -> bool:
        return bool(self.settings.tag)

    async def follow(self) -> None:
        while True:
            try:
                answer = await call(self._stub.GetSite, GetSiteRequest(unless=self.settings.tag), HELD_DEADLINE)
            except ApiError as error:
                report_if_permanent("follow the site's settings", error)
                await asyncio.sleep(0.2)
                continue
            self.settings = answer.site
            self._heard.notify()

    async def catch_up(self, changed: Site) -> None:
        """After a change, so that whoever made it is not shown the old settings next."""
        until = monotonic() + CATCH_UP_SECONDS
        while self.settings.tag != changed.tag and (left := until - monotonic()) > 0:
            await self._heard.wait(left)
