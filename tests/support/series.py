"""Evenings of a series for tests. They are round robins on real boards, so no match is played."""

from tests.support.tournaments import new_tournament, reaches


async def first_evening(people, names, **settings):
    """With those names on its roster."""
    tournament, _ = await new_tournament(people, 0, **{"format": "round_robin", "in_person": True} | settings)
    if names:
        await tournament.import_roster("\n".join(["Name", *names]).encode())
    return tournament


def evening_of(tournament, made):
    """The copy that `run_again` or `run_weekly` has made, as the same director's client."""
    copy = tournament.director.tournaments[made["evening"]]
    copy.director = tournament.director
    return copy


async def by_name(tournament):
    return {entrant["name"]: entrant for entrant in await tournament.entrants()}


async def play_evening(tournament, *order):
    """Those named are checked in, and finish in that order. Two in a tuple draw, and share their place."""
    places = {name: at for at, each in enumerate(order) for name in ((each,) if isinstance(each, str) else each)}
    for name, entrant in (await by_name(tournament)).items():
        if name in places and entrant["status"] != "ready":
            await tournament.check_in(entrant["number"])
    await tournament.start()
    await enter_results(tournament, places)


async def enter_results(tournament, places):
    while not (state := await reaches(tournament, lambda state: state.playing or state.over)).over:
        for board in (await tournament.round(state.round))["boards"]:
            first, second = (places[seat["name"]] for seat in board["seats"])
            await tournament.set_result(
                state.round, board["board"], [1 + (first > second), 1 + (second > first)], "Slip"
            )


async def season_rows(series, season=None):
    """Each name's total, and its points by evening. Dropped points are negative."""
    return {
        row["name"]: (
            row["points"],
            [-each["points"] if each["dropped"] else each["points"] for each in row["results"]],
        )
        for row in (await series.table(season))["rows"]
    }
