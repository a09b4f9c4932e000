"""What one seat knows of this round's deal, from the packs it has held and the cards played since the shuffle."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from fairtable_bugrace.ai.move_tables import CARDS, Ints, numbered
from fairtable_rules.interface import Json

UNSEEN = -1
_NAMES = list(CARDS)


class SeenCards:
    """Frames may be missing, as after a restart. It then knows less."""

    def __init__(self, frames: Sequence[Json], deck: tuple[str, ...], size: int) -> None:
        view, self._seat = frames[-1]["view"], frames[-1]["you"]
        views = [frame["view"] for frame in frames if frame.get("view")]
        seats = len(view["bugs"])
        self.direction = -1 if view["passing"] == "right" else 1
        self.pick = len(view["hand"])
        self.packs, self.safe, self.forced = (np.full((seats, size), UNSEEN) for _ in range(3))
        self._place_seen_cards([seen for seen in views if seen["round"] == view["round"] and "hand" in seen], size)
        self._heaps = _heaps(views, Counter(deck), seats * size)

    def slots(self) -> dict[int, int]:
        """The slot of each card on offer."""
        pack = self._held(self.pick)
        return {int(card): slot for slot, card in enumerate(self.packs[pack]) if self.safe[pack, slot] == self.pick}

    def sample_deals(self, count: int, rng: np.random.Generator) -> Ints:
        """Deals that agree with all this."""
        deals = np.tile(self.packs, (count, 1, 1))
        top, rest = (heap.copy() for heap in self._heaps)
        size, on_top = self.packs.shape[1], top.total()
        gaps: tuple[list[int], list[int]] = [], []
        for pack, cards in enumerate(self.packs.tolist()):
            due = min(size, max(0, on_top - pack * size))
            for slot, card in sorted(enumerate(cards), key=lambda placed: -placed[1]):
                if card == UNSEEN:
                    gaps[due <= 0].append(pack * size + slot)
                    due -= 1
                elif top[_NAMES[card]] > 0 and (due > 0 or rest[_NAMES[card]] <= 0):
                    top[_NAMES[card]] -= 1
                    due -= 1
                else:
                    rest[_NAMES[card]] -= 1
        heaps = (
            zip((top, rest), gaps, strict=True) if top.total() == len(gaps[0]) else [(top + rest, gaps[0] + gaps[1])]
        )
        for heap, places in heaps:
            if places:
                shuffled = rng.permuted(np.tile(numbered(heap.elements()), (count, 1)), axis=1)
                deals.reshape(count, -1)[:, places] = shuffled[:, : len(places)]
        return deals

    def _held(self, pick: int) -> int:
        return int((self._seat - self.direction * pick) % len(self.packs))

    def _place_seen_cards(self, views: list[Json], size: int) -> None:
        offers = {len(view["hand"]): view["pack"] for view in views if view["pack"] and not view["kept"]}
        hands: dict[int, Counter[str]] = {len(view["hand"]): Counter(view["hand"]) for view in views}
        kept: list[str] = []
        for _, hand in sorted(hands.items()):
            # The last two cards may arrive in one frame: the one that was on offer came first.
            offer = offers.get(len(kept), ())
            kept += sorted((hand - Counter(kept)).elements(), key=lambda card: card not in offer)
        if not all(pick in offers for pick in range(min(self.pick, size - 1))):
            offers = {self.pick: views[-1]["pack"]}
        # Backwards, so that a pack that comes round again finds its later cards already in their slots.
        for pick in reversed(range(min(self.pick + 1, size))):
            pack = self._held(pick)
            later = Counter(self.packs[pack].tolist())
            passed = Counter(numbered(offers.get(pick, [])).tolist()) - later
            if pick < self.pick:
                self.forced[self._seat, pick] = self._place(pack, CARDS[kept[pick]], pick)
                passed[CARDS[kept[pick]]] -= 1
            for card in passed.elements():
                self._place(pack, card, pick)

    def _place(self, pack: int, card: int, pick: int) -> int:
        slot: int = self.packs[pack].tolist().index(UNSEEN)
        self.packs[pack, slot], self.safe[pack, slot] = card, pick
        return slot


def _heaps(views: list[Json], deck: Counter[str], deal: int) -> tuple[Counter[str], Counter[str]]:
    """What the pile held before this deal: the cards left on top at a shuffle, and the rest."""
    now, deals = views[-1]["round"], deck.total() // deal
    runs = {view["round"] - 1: view["runs"] for view in views}

    def played(rounds: int) -> Counter[str]:
        shown = (run for number in range(now - rounds, now) for run in runs.get(number, ()))
        return Counter(stride.partition(":")[0] for run in shown for stride in run.split()[1:])

    # A shuffle makes the pile whole again, so one comes every `deals` rounds.
    if since := (now - 1) % deals:
        return Counter(), deck - played(since)
    before = played(deals)
    return (deck - before, before) if before.total() == deals * deal else (Counter(), deck)
