"""Notices by mail. Those that come close together share one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from fairtable_api.delivery import Way
from fairtable_api.inbox import Notice
from fairtable_messages.delivery.channel import Outgoing, Target
from fairtable_messages.delivery.send_queue import Limits, NotWanted
from fairtable_messages.delivery.wording import say, words_of
from fairtable_messages.email.address_book import AddressBook
from fairtable_messages.email.daily_limits import DailyLimits, Limit
from fairtable_messages.email.letters import Letter
from fairtable_messages.email.smtp import SENDING, NoMailbox, SmtpClient
from fairtable_messages.email.subscriptions import Subscriptions

GATHER_TURNS_MS, GATHER_OTHERS_MS = 30 * 60_000, 60_000
FROM_PEOPLE = Limit("from_people", "mails of what other people write", 20)
_AT_WILL = ("announcement", "challenge", "director_message", "chat_report", "silenced", "time_proposed", "case")
"""Somebody else can cause any number of these."""


@dataclass
class NoticeChannel:
    book: AddressBook
    smtp: SmtpClient
    subscriptions: Subscriptions
    daily: DailyLimits
    site_url: str
    site_in_words: Callable[[], str]
    way: Way = "email"
    limits: Limits = SENDING
    least_life_ms: int = 10 * 60_000

    async def targets(self, players: Sequence[str]) -> Mapping[str, Sequence[Target]]:
        entries = await self.book.of_many(players)
        return {player: [Target(player)] for player, entry in entries.items() if entry.takes_notices}

    def gather_ms(self, notice: Notice) -> int:
        return GATHER_TURNS_MS if notice.kind == "your_turn" else GATHER_OTHERS_MS

    async def send(self, outgoing: Outgoing) -> None:
        player, entry = outgoing.player, await self.book.of(outgoing.player)
        counted = all(notice.kind in _AT_WILL for notice in outgoing.notices)
        if not entry.takes_notices or (counted and not self.daily.left(FROM_PEOPLE, player)):
            raise NotWanted
        try:
            await self.smtp.send(self._letter(outgoing, entry.address))
        except NoMailbox:
            await self.book.note_refusal(player, entry.address)
            raise
        if counted:
            await self.daily.spend([(FROM_PEOPLE, player)])

    def _letter(self, outgoing: Outgoing, to: str) -> Letter:
        reader, language = outgoing.reader, outgoing.reader.language
        notices = sorted(outgoing.notices, key=lambda notice: (notice.kind == "your_turn", notice.deadline or 0))
        parts = []
        for notice in notices:
            words = words_of(notice, reader)
            details, *written = words.body.splitlines() or [""]
            # Quoted, so that nobody can write what looks like the site's own words.
            lines = [words.title, details, *(f"> {line}" for line in written), self.site_url + notice.link]
            parts.append("\n".join(filter(None, lines)))
        subject = words_of(first := notices[0], reader).title
        if len(notices) > 1:
            key = "mail.notices.turns" if first.kind == "your_turn" else "mail.notices.several"
            subject = say(language, key, title=subject, count=len(notices), others=len(notices) - 1)
        elif about := first.tournament_name or ", ".join(player.name for player in first.players):
            subject = f"{subject} · {about}"
        unsubscribe = self.subscriptions.link_for_notices(outgoing.player, to)
        site, choose = self.site_in_words(), f"{self.site_url}/account#notices"
        parts.append(say(language, "mail.notices.footer", site=site, choose=choose, unsubscribe=unsubscribe))
        return Letter(to=to, language=language, subject=subject, text="\n\n".join(parts), unsubscribe=unsubscribe)
