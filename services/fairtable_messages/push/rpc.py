"""The gRPC servicer for subscriptions and for the preferences that go with them."""

import asyncio
from dataclasses import dataclass
from typing import Any

from fairtable_api.delivery import PreferenceChanges
from fairtable_messages.delivery.preferences import PreferenceStore
from fairtable_messages.delivery.send_queue import NotWanted, TryLater, Undeliverable
from fairtable_messages.push.allow_list import AllowList
from fairtable_messages.push.channel import PushChannel
from fairtable_messages.push.keys import SiteKey, checked_point, checked_secret
from fairtable_messages.push.payload import trial_push
from fairtable_messages.push.reactions import DeviceChanges
from fairtable_messages.push.subscriptions import Subscription, Subscriptions
from fairtable_proto.v1 import push_pb2 as pb
from fairtable_proto.v1.push_pb2_grpc import PushServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import ApiError

TEST_SECONDS = 4
"""Within the gateway's deadline for the call."""


@dataclass
class PushRpc(PushServiceServicer):
    subscriptions: Subscriptions
    allowed: AllowList
    key: SiteKey
    channel: PushChannel
    preferences: PreferenceStore
    devices: DeviceChanges
    accounts: Consumer

    async def ListSubscriptions(
        self, request: pb.ListSubscriptionsRequest, context: Any
    ) -> pb.ListSubscriptionsResponse:
        # They may have signed in, or ended a device, a moment ago.
        await self.accounts.catch_up()
        listed = (
            pb.PushSubscription(device=s.device, browser=s.browser, system=s.system, subscribed_at=s.subscribed_at)
            for s in await self.subscriptions.of(request.player)
        )
        return pb.ListSubscriptionsResponse(key=self.key.public, subscriptions=listed)

    async def Subscribe(self, request: pb.SubscribeRequest, context: Any) -> pb.SubscribeResponse:
        if not self.allowed.find(request.endpoint):
            detail = "endpoint must be an https address at the push service of Google, Mozilla, Apple or Microsoft"
            raise ApiError("invalid", f"{detail}, or at one that the host has added", "push_service_unknown")
        subscription = Subscription(
            device=request.device,
            endpoint=request.endpoint,
            p256dh=checked_point(request.p256dh),
            auth=checked_secret(request.auth),
            browser=request.browser,
            system=request.system,
            subscribed_at=now(),
        )
        async with self.subscriptions.editing() as edit:
            if request.device in self.devices.just_ended:
                raise ApiError("bad_token", "this device has been signed out")
            await edit.remove_endpoint(request.endpoint)
            await edit.add(request.player, subscription)
        return pb.SubscribeResponse()

    async def EndSubscription(self, request: pb.EndSubscriptionRequest, context: Any) -> pb.EndSubscriptionResponse:
        async with self.subscriptions.editing() as edit:
            await edit.remove(request.player, request.device)
        return pb.EndSubscriptionResponse()

    async def SendTestPush(self, request: pb.SendTestPushRequest, context: Any) -> pb.SendTestPushResponse:
        push = trial_push(await self.preferences.of(request.player))
        try:
            async with asyncio.timeout(TEST_SECONDS):
                await self.channel.send_to(request.player, request.device, push)
        except NotWanted:
            raise ApiError("not_found", "that device has no subscription; subscribe it again", "push_gone") from None
        except (TryLater, Undeliverable, TimeoutError) as error:
            why = str(error) or "no answer came in time"
            raise ApiError("not_now", f"the push service did not take it: {why}", "push_failed") from None
        return pb.SendTestPushResponse()

    async def GetPreferences(self, request: pb.GetPreferencesRequest, context: Any) -> pb.GetPreferencesResponse:
        preferences = await self.preferences.of(request.player)
        return pb.GetPreferencesResponse(preferences=preferences.view().model_dump_json().encode())

    async def ChangePreferences(
        self, request: pb.ChangePreferencesRequest, context: Any
    ) -> pb.ChangePreferencesResponse:
        changed = await self.preferences.change(request.player, PreferenceChanges.model_validate_json(request.changes))
        return pb.ChangePreferencesResponse(preferences=changed.view().model_dump_json().encode())
