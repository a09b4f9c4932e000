"""Calls to a test platform's services, past the gateway."""

from fairtable_runtime.rpc.client import channel_to
from fairtable_runtime.settings import SiteSettings


async def call_service(platform, service, stub, method, request, caller="gateway"):
    """One gRPC call, as another service would make it."""
    shown = (
        SiteSettings(data=platform.data)
        .credentials_of(caller)
        .metadata_for(stub.__name__.removesuffix("ServiceStub").lower())
    )
    async with channel_to(platform.address(service)) as channel:
        return await getattr(stub(channel), method)(request, metadata=shown, timeout=60, wait_for_ready=True)
