"""All that chat holds about one player: exported, erased, or passed to the account that a guest signs in to."""

from dataclasses import dataclass

from fairtable_api.chat import ChatData
from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.chat.moderation import Moderation
from fairtable_messages.chat.moderation_log import SILENCED, event
from fairtable_messages.chat.rooms import SITE


@dataclass
class PlayerChatData:
    moderation: Moderation
    blocks: BlockStore

    async def export(self, player: str) -> ChatData:
        messages = self.moderation.messages
        written = [each for ids in (await messages.ids_by(player)).values() for each in await messages.get_many(ids)]
        views = [each.view() for each in sorted(written, key=lambda each: each.id) if not each.deleted]
        return ChatData(messages=views, blocked=await self.blocks.of(player))

    async def erase(self, player: str) -> None:
        messages = self.moderation.messages
        for room, ids in (await messages.ids_by(player)).items():
            async with messages.lock(room):
                written = await messages.get_many(ids)
                await messages.commit([row for each in written for row in each.removal()])
                self.moderation.changes.rewritten(room, written)
            for scope in {each.scope for each in written if each.report == "waiting"}:
                await self.moderation.reports_changed(scope)
        await self.blocks.hand_over(player, None)

    async def hand_over(self, guest: str, account: str) -> None:
        """So the account can export and erase those words, and signing in ends neither a block nor a silence."""
        messages, log = self.moderation.messages, self.moderation.log
        author = await self.moderation.directory.player(account)
        for room, ids in (await messages.ids_by(guest)).items():
            async with messages.lock(room):
                written = await messages.get_many(ids)
                await messages.commit([row for each in written for row in each.passed_to(author)])
        await self.blocks.hand_over(guest, author)
        if (until := await log.silenced_until(SITE, guest)) > await log.silenced_until(SITE, account):
            await log.add(event(SILENCED, "host", scope=SITE, whom=account, player=account, until=until))
