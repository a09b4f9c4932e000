"""A program that still calls `Submit` and `Consult` gets what the typed RPCs give."""

import orjson
import pytest
from grpc import aio

from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from tests.support.rpc import call_service
from tests.support.tournaments import account, new_tournament, play_round, reaches


def call(platform, method, request):
    return call_service(platform, "tournaments", TournamentsServiceStub, method, request, caller="gateway")


async def test_submit_runs_every_command(platform, people):
    director, arbiter, late = await account(people), await account(people, "Arbiter"), Player(id="p1", name="Late")
    by, used = Player(id=director.id, name="Director"), set()
    terms = b'{"name": "Cup", "pacing": "manual", "rest": 1.5, "clock": {"initial": 60}, "scoring": {"bye": 0.25}}'
    request = pb.CreateTournamentRequest(founder=by, game="boop", terms=terms)
    created = orjson.loads((await call(platform, "CreateTournament", request)).summary)
    assert (created["rest"], created["scoring"]["bye"]) == (1.5, 0.25)
    assert created["clock"] == {"initial": 60, "increment": 0}

    async def submit(logged, caller=by, id=created["id"], **motion):
        request = pb.SubmitRequest(tournament=id, caller=caller, **motion)
        used.add(request.WhichOneof("motion"))
        assert orjson.loads((await call(platform, "Submit", request)).summary)["id"] == id
        newest = (await director.tournaments[id].minutes())[0]
        assert logged.items() <= ({"type": newest["type"]} | newest["data"]).items()

    await submit({"type": "amended", "changes": {"rounds": 3}}, amend=b'{"rounds": 3, "pacing": "manual"}')
    await submit({"type": "entered", "name": "Grey"}, import_roster=b"Name\nGrey")
    await submit({"type": "entered", "rating": 1400}, late, enter=pb.Admission(guest=True, rating=1400))
    await submit({"type": "entered", "entrant": 3}, enter=pb.Admission())
    await submit({"type": "edited", "name": "Green", "rating": None}, entrant=1, edit=pb.Particulars(name="Green"))
    await submit({"type": "link_renewed", "entrant": 1}, entrant=1, renew_link=True)
    await submit({"type": "checked_in", "entrant": 2}, entrant=2, check_in=True)
    await submit({"type": "withdrew", "entrant": 2}, entrant=2, withdraw=True)
    await submit({"type": "reinstated", "entrant": 2}, entrant=2, reinstate=True)
    await submit({"type": "disqualified", "why": "Rude"}, entrant=1, disqualify="Rude")
    await submit({"type": "bye_asked", "round": 2}, entrant=2, ask_bye=2)
    await submit({"type": "bye_dropped", "round": 2}, entrant=2, drop_bye=2)
    await submit({"type": "appointed", "role": "arbiter"}, appoint=pb.Appointment(username=arbiter.id, role="arbiter"))
    await submit({"type": "dismissed", "player": arbiter.id}, dismiss=arbiter.id)
    await submit({"type": "announced", "text": "Tea"}, announce=pb.Announcement(text="Tea"))
    await submit({"type": "started"}, start=True)
    await submit({"type": "paused"}, pause=True)
    await submit({"type": "resumed"}, resume=True)
    await submit({"type": "paired", "round": 1}, pair=True)
    await submit({"type": "swapped", "first": 2, "second": 3}, swap=pb.Swap(first=2, second=3))
    await submit({"type": "published", "round": 1}, publish=0)
    await submit({"type": "cancelled", "why": "Rain"}, cancel="Rain")
    other, _ = await new_tournament(people, 2, director=director, pacing="manual")
    await other.start()
    await submit({"type": "cut_short"}, id=other.id, finish=True)
    await submit(
        {"type": "signed_off", "open_cases": 1}, id=other.id, sign_off=pb.SignOff(open_cases=1, regardless=True)
    )
    assert used == {field.name for field in pb.SubmitRequest.DESCRIPTOR.oneofs_by_name["motion"].fields}


async def test_consult_gives_every_view(platform, people, clock):
    cup, players = await new_tournament(people, 2, format="round_robin")
    await cup.import_roster(b"Beetle")
    await cup.start()
    await play_round(cup, players, 1)
    await reaches(cup, lambda state: state.over)
    clock.freeze()
    link = (await cup.entrants())[-1]["link"]
    about = {"tournament": cup.id, "reader": cup.director.id}
    views = [
        ({"summary": pb.Vigil()}, "GetTournament", {}),
        ({"broadcast": pb.Vigil()}, "GetBroadcast", {}),
        ({"entrants": True}, "ListEntrants", {}),
        ({"round": 1}, "GetRound", {"round": 1}),
        ({"boards": True}, "ListBoards", {}),
        ({"standings": True}, "GetStandings", {}),
        ({"working": 2}, "GetTiebreaks", {"entrant": 2}),
        ({"bracket": True}, "GetBracket", {}),
        ({"minutes": 3}, "ListLogEvents", {"before": 3}),
        ({"sealed_minutes": True}, "GetSealedLog", {}),
        ({"export": "csv"}, "ExportResults", {"kind": pb.RESULTS_FILE_CSV}),
        ({"export": "json"}, "ExportResults", {"kind": pb.RESULTS_FILE_JSON}),
        ({"export": "trf"}, "ExportResults", {"kind": pb.RESULTS_FILE_TRF}),
        ({"links": "https://club.example"}, "ExportLinks", {"origin": "https://club.example"}),
        ({"invitation": link}, "ReadInvitation", {"link": link}),
        ({"roster": b"Moth"}, "PreviewRoster", {"file": b"Moth"}),
    ]
    for old, method, new in views:
        typed = await call(platform, method, getattr(pb, f"{method}Request")(**about, **new))
        assert (await call(platform, "Consult", pb.ConsultRequest(**about, **old))).view == typed.view != b""
    every = {field.name for field in pb.ConsultRequest.DESCRIPTOR.oneofs_by_name["view"].fields}
    assert {name for old, _, _ in views for name in old} == every


@pytest.mark.parametrize("terms", [b"{", b'{"name": "Cup", "format": "ladder"}', b'{"name": "Cup", "rounds": "five"}'])
async def test_settings_that_cannot_be_read_are_refused(stopped_platform, terms):
    platform = await stopped_platform.start("tournaments")
    request = pb.CreateTournamentRequest(founder=Player(id="p1", name="Orange"), game="boop", terms=terms)
    with pytest.raises(aio.AioRpcError, match="bad_tournament"):
        await call(platform, "CreateTournament", request)
