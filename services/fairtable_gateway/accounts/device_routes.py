"""Where a player is signed in."""

from fastapi import APIRouter

from fairtable_api.accounts import Device, Devices
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, TokensDep
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import call

router = APIRouter(prefix="/me/devices", tags=["players"])


@router.get("")
async def list_devices(identity: CurrentIdentity, backends: BackendsDep) -> Devices:
    """One for each of your tokens that works."""
    listed = await call(backends.accounts.ListDevices, pb.ListDevicesRequest(token=identity.token))
    devices = [
        Device(
            id=device.id,
            browser=device.kind.browser or None,
            system=device.kind.system or None,
            signed_in_at=device.signed_in_at,
            current=device.id == identity.device,
        )
        for device in listed.devices
    ]
    return Devices(devices=devices, total=listed.total)


@router.post("/end-others", status_code=204)
async def end_other_devices(identity: CurrentIdentity, backends: BackendsDep, tokens: TokensDep) -> None:
    """Signs out every device but this one. Your bots' tokens go on working."""
    with tokens.revoking(lambda other: other.player.id == identity.player.id and other.token != identity.token):
        await call(backends.accounts.EndDevices, pb.EndDevicesRequest(token=identity.token))


@router.delete("/{device}", status_code=204)
async def end_device(device: str, identity: CurrentIdentity, backends: BackendsDep, tokens: TokensDep) -> None:
    """Signs it out at once, and closes its sockets. Ending it twice is harmless."""
    with tokens.revoking(lambda other: other.player.id == identity.player.id and other.device == device):
        await call(backends.accounts.EndDevices, pb.EndDevicesRequest(token=identity.token, device=device))
