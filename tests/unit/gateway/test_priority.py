import asyncio

from fairtable_gateway.http.priority import moves_first


async def test_a_move_passes_a_crowd_that_came_before_it_and_the_crowd_keeps_its_order():
    started = []

    async def app(scope, receive, send):
        started.append(scope["path"])

    serve, crowd = moves_first(app), [f"/api/v1/matches/{number}/seats" for number in range(100)]
    waiting = asyncio.gather(*(serve({"path": path}, None, None) for path in crowd))
    for _ in range(4):
        await asyncio.sleep(0)
    await serve({"path": "/api/v1/matches/1/actions"}, None, None)
    await waiting
    assert 0 < started.index("/api/v1/matches/1/actions") < 4
    assert [path for path in started if path in crowd] == crowd
