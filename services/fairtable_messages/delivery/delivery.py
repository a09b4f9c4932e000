"""Queues each new notice for the channels by which its player wants it, and sends those that still hold."""

from collections.abc import Sequence
from functools import partial

from eventsourcing.persistence import Tracking

from fairtable_api.delivery import NoticePreferences
from fairtable_messages.delivery.channel import Channel, Outgoing
from fairtable_messages.delivery.preferences import PreferenceStore
from fairtable_messages.delivery.send_queue import Job, Limits, NotWanted, Send, SendQueue
from fairtable_messages.inbox.inbox import Inbox, Raised
from fairtable_runtime.asyncutil import now
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage import EventStore


class Delivery:
    def __init__(self, service: Service[ServiceSettings], store: EventStore, inbox: Inbox) -> None:
        self.preferences = PreferenceStore(store)
        self._service, self._store, self._inbox = service, store, inbox
        self._queues: list[SendQueue] = []

    def add_channel(self, channel: Channel) -> None:
        queue = self.open_queue(channel.way, partial(self._send, channel), channel.limits)
        follower = partial(self._enqueue, channel, queue)
        self._service.add_task(partial(self._inbox.follow, f"delivery by {channel.way}", follower))

    def open_queue(self, name: str, send: Send, limits: Limits) -> SendQueue:
        """Also for what is no notice, such as a password link. A closed account's jobs are erased from it."""
        queue = SendQueue(name, self._store, send, limits)
        self._service.on_startup(queue.load)
        self._service.add_task(queue.run)
        self._queues.append(queue)
        return queue

    async def export(self, player: str) -> NoticePreferences:
        return (await self.preferences.of(player)).view()

    async def erase(self, player: str) -> None:
        for queue in self._queues:
            await queue.erase(player)
        await self.preferences.erase(player)

    async def _enqueue(self, channel: Channel, queue: SendQueue, raised: Sequence[Raised], position: Tracking) -> None:
        targets = await channel.targets(list({each.player for each in raised}))
        preferences = await self.preferences.of_many(list(targets))
        jobs = [
            Job(
                id=notice.id,
                player=player,
                target=target.id,
                server=target.server,
                # It must not go stale while it waits for others.
                due=now() + min(channel.gather_ms(notice), (stale_after - now()) // 2),
                expires=stale_after,
                gathered=channel.gather_ms(notice) > 0,
            )
            for player, notice, stale_after in raised
            for target in targets.get(player, ())
            if preferences[player].wants(channel.way, notice.kind) and stale_after - now() > channel.least_life_ms
        ]
        await queue.add(jobs, position)

    async def _send(self, channel: Channel, jobs: Sequence[Job]) -> None:
        player, target = jobs[0].player, jobs[0].target
        reader = await self.preferences.of(player)
        current = [await self._inbox.current(player, job.id) for job in jobs]
        if not (notices := [notice for notice in current if notice and reader.wants(channel.way, notice.kind)]):
            raise NotWanted
        await channel.send(Outgoing(player, target, notices, max(job.expires for job in jobs), reader))
