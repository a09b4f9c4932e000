"""What is wrong with a service, going by its status. `fairtable status` and the admin page say the same."""

from collections.abc import Mapping

from fairtable_proto.v1.status_pb2 import GetStatusResponse
from fairtable_runtime.site_time.clock import describe

FAR_BEHIND = 10_000


def troubles_of(status: GetStatusResponse | str, others: Mapping[str, GetStatusResponse | str]) -> dict[str, str]:
    """The kind of each, by its words. In place of a status, text says why there is none."""
    if isinstance(status, str):
        return {status: "not_answering"}
    found = {}
    if status.store_failing:
        found[_with_cause("its store is failing", status.store_trouble)] = "store"
    if status.bus_away:
        found[_with_cause("cannot reach NATS", status.bus_trouble)] = "bus"
    if status.mail_trouble:
        found[_with_cause("cannot send mail", status.mail_trouble)] = "mail"
    found |= dict.fromkeys(status.game_troubles, "game")
    if status.clock_difference_ms:
        found[describe(status.clock_difference_ms)] = "clock"
    for following in status.following:
        producer = others.get(following.producer)
        if following.cut_off:
            found[f"cannot follow {following.producer}"] = "cut_off"
        if isinstance(producer, GetStatusResponse) and (behind := producer.log_end - following.position) > FAR_BEHIND:
            found[f"{behind:,} events behind {following.producer}"] = "behind"
        if following.set_aside:
            found[f"has set aside {following.set_aside} of {following.producer}'s facts"] = "set_aside"
    return found


def _with_cause(problem: str, cause: str) -> str:
    return f"{problem}: {cause}" if cause else problem
