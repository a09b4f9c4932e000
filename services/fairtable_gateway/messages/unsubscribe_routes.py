"""Stopping mail by the link in it, with no sign-in."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from fairtable_api.common import from_message
from fairtable_api.email import Subscription, SubscriptionChange
from fairtable_gateway.http.dependencies import BackendsDep
from fairtable_proto.v1 import email_pb2 as pb
from fairtable_runtime.rpc import call

Token = Annotated[str, Path(max_length=200, description="What follows `/unsubscribe/` in the link.")]

router = APIRouter(tags=["email"])
one_click = APIRouter(include_in_schema=False)


@one_click.post("/unsubscribe/{token}")
async def unsubscribe_in_one_click(token: Token, backends: BackendsDep) -> Response:
    """RFC 8058. Its form says nothing that the method does not. A GET here gives the page, and changes nothing."""
    await call(backends.email.ChangeSubscription, pb.ChangeSubscriptionRequest(token=token, subscribed=False))
    return Response()


@router.get("/email/subscriptions/{token}")
async def get_subscription(token: Token, backends: BackendsDep) -> Subscription:
    answer = await call(backends.email.GetSubscription, pb.GetSubscriptionRequest(token=token))
    return from_message(Subscription, answer.subscription)


@router.put("/email/subscriptions/{token}")
async def change_subscription(token: Token, body: SubscriptionChange, backends: BackendsDep) -> Subscription:
    """Stops the kind of mail that held the link, or undoes that."""
    asked = pb.ChangeSubscriptionRequest(token=token, subscribed=body.subscribed)
    return from_message(Subscription, (await call(backends.email.ChangeSubscription, asked)).subscription)
