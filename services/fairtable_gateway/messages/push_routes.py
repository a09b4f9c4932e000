"""Web Push to a player's browsers, and which notices they want by which way."""

from fastapi import APIRouter, Request

from fairtable_api.common import from_message
from fairtable_api.delivery import NoticePreferences, PreferenceChanges
from fairtable_api.push import NewPushSubscription, PushSubscription, PushSubscriptions
from fairtable_gateway.accounts.device_kinds import device_kind
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, CurrentPlayer, LimitsDep
from fairtable_gateway.http.rate_limits import NOTICE_CHOICES, TEST_PUSHES
from fairtable_proto.v1 import push_pb2 as pb
from fairtable_runtime.rpc import call

router = APIRouter(tags=["push"])


@router.get("/me/push")
async def list_push_subscriptions(identity: CurrentIdentity, backends: BackendsDep) -> PushSubscriptions:
    """The key that a browser subscribes with, and the devices that get your pushes."""
    listed = await call(backends.push.ListSubscriptions, pb.ListSubscriptionsRequest(player=identity.player.id))
    own = [from_message(PushSubscription, s, current=s.device == identity.device) for s in listed.subscriptions]
    return PushSubscriptions(key=listed.key, subscriptions=own)


@router.put("/me/push", status_code=204)
async def subscribe_to_push(
    body: NewPushSubscription, request: Request, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep
) -> None:
    """Sets the one subscription of the device that asks. It ends when that device is signed out."""
    limits.spend(NOTICE_CHOICES, identity.player.id)
    kind = device_kind(request)
    asked = pb.SubscribeRequest(
        player=identity.player.id,
        device=identity.device,
        endpoint=body.endpoint,
        p256dh=body.keys.p256dh,
        auth=body.keys.auth,
        browser=kind.browser,
        system=kind.system,
    )
    await call(backends.push.Subscribe, asked)


@router.delete("/me/push/{device}", status_code=204)
async def end_push_subscription(device: str, player: CurrentPlayer, backends: BackendsDep) -> None:
    """The device stays signed in. Ending it twice is harmless."""
    await call(backends.push.EndSubscription, pb.EndSubscriptionRequest(player=player.id, device=device))


@router.post("/me/push/{device}/test", status_code=204)
async def send_test_push(device: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> None:
    """Answers once the device's push service has taken it, or with 409 if it has not."""
    limits.charge(TEST_PUSHES)
    await call(backends.push.SendTestPush, pb.SendTestPushRequest(player=player.id, device=device))


@router.get("/me/notice-preferences")
async def get_notice_preferences(player: CurrentPlayer, backends: BackendsDep) -> NoticePreferences:
    """Which notices come by push and by email. The inbox always has them all."""
    found = await call(backends.push.GetPreferences, pb.GetPreferencesRequest(player=player.id))
    return NoticePreferences.model_validate_json(found.preferences)


@router.patch("/me/notice-preferences")
async def change_notice_preferences(
    body: PreferenceChanges, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> NoticePreferences:
    limits.spend(NOTICE_CHOICES, player.id)
    asked = pb.ChangePreferencesRequest(player=player.id, changes=body.model_dump_json().encode())
    changed = await call(backends.push.ChangePreferences, asked)
    return NoticePreferences.model_validate_json(changed.preferences)
