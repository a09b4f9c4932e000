"""What an operator can see, and what they cannot."""

import asyncio
import json
import re
import signal
import subprocess
from pathlib import Path

from aiohttp import web
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from tests.support.people import People, events_of, play_out
from tests.support.platform import FAIRTABLE, until

DEPLOY = Path(__file__).parents[3] / "deploy"


async def status(platform):
    command = [*FAIRTABLE, "status", "--json", "--data", str(platform.data)]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, check=False)
    return done.returncode, json.loads(done.stdout)


async def test_a_move_is_counted_traced_to_the_feed_and_never_logged(own_platform):
    spans, sent = [], bytearray()

    async def collect(request):
        sent.extend(body := await request.read())
        for found in ExportTraceServiceRequest.FromString(body).resource_spans:
            service = next(a.value.string_value for a in found.resource.attributes if a.key == "service.name")
            spans.extend((service, span) for scope in found.scope_spans for span in scope.spans)
        return web.Response()

    collector, (port,) = web.AppRunner(application := web.Application()), free_inner_ports(1)
    application.router.add_post("/v1/traces", collect)
    await collector.setup()
    await web.TCPSite(collector, "127.0.0.1", port).start()
    platform = await asyncio.to_thread(
        own_platform,
        OTEL_EXPORTER_OTLP_ENDPOINT=f"http://127.0.0.1:{port}",
        OTEL_BSP_SCHEDULE_DELAY="200",
        # An address to itself, so that this run of ports is free.
        FAIRTABLE_METRICS=f"127.0.{port // 256}.{port % 256 or 1}:19000",
        FAIRTABLE_LOG_FORMAT="json",
        FAIRTABLE_LOG_LEVEL="info",
    )
    async with People(platform.url) as people:
        match, players = await people.table("bugrace", options={"max_rounds": 1}, private=True)
        await people.table()
        await play_out(match, players)
        events = events_of(await players[0].record(match))

        def way_of_a_move():
            by_id = {span.span_id: (service, span) for service, span in spans}
            for step in (found for found in spans if found[0] == "feed"):
                way = [step]
                while parent := by_id.get(way[0][1].parent_span_id):
                    way.insert(0, parent)
                if way[0][1].name == "action":
                    return [(service, span.name) for service, span in way]
            return None

        engine = "engine-bugrace-0"
        assert await until(way_of_a_move) == [("gateway", "action"), (engine, "append"), ("feed", f"hear {engine}")]

        scraped, probes = "", platform.environment["FAIRTABLE_METRICS"].partition(":")[0]
        for offset in range(len(platform.processes()) - 1):
            async with people.session.get(f"http://{probes}:{19000 + offset}/readyz") as reply:
                assert reply.status == 200
            async with people.session.get(f"http://{probes}:{19000 + offset}/metrics") as reply:
                scraped += await reply.text()
        samples = [sample for family in text_string_to_metric_families(scraped) for sample in family.samples]
        acted = [s.value for s in samples if (s.name, s.labels) == ("fairtable_events_total", {"topic": "acted"})]
        assert acted == [sum(event["type"] == "acted" for event in events)]
        drawn = (DEPLOY / "grafana" / "dashboard.json").read_text() + (DEPLOY / "prometheus-alerts.yml").read_text()
        # A counter has no sample until it has counted something.
        offered = {sample.name for sample in samples} | set(re.findall(r"# TYPE (\w+) counter", scraped))
        assert set(re.findall(r"(?:fairtable|process)_\w+", drawn)) <= offered
        by_port = [sample.labels["name"] for sample in samples if sample.name == "fairtable_serving"]
        assert by_port[7:] == ["bots", "engine-boop-0", "engine-bugrace-0", "messages"]

        code, said = await status(platform)
        assert (code, said["engine-boop-0"]["counts"]) == (0, {"open_matches": "1"})
        platform.signal("dealer", signal.SIGSTOP)
        code, said = await status(platform)
        platform.signal("dealer", signal.SIGCONT)
        assert (code, said["dealer"]["troubles"]) == (1, ["not answering"])
    await asyncio.to_thread(platform.stop)
    await collector.cleanup()

    lines = [json.loads(line) for line in platform.log.read_text().splitlines() if not line.startswith("Waiting for")]
    assert {line["service"] for line in lines if line["message"].startswith("serving")} >= {"gateway", engine}
    seen = platform.log.read_text() + scraped + sent.decode("latin-1")
    cards = next(event["data"]["cards"] for event in events if event["type"] == "shuffled")
    assert not [hidden for hidden in (match, players[0].token, events[-1]["data"]["secret"], *cards) if hidden in seen]
